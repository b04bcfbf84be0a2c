// The same work as mlsgd.js, as fast as an expert can make plain JavaScript: an inline xorshift generator,
// normals from a table of the inverse distribution function, and a polynomial sine.
// Run with `node mlsgd_tuned.js [particles]`, or load it in a page and call mlsgdTuned(particles).

function mlsgdTuned(particles = 4096, stepsPerLayer = 500) {
  const SAMPLES = 10, RATE = 0.001, TAU = 2 * Math.PI, CELLS = 4096;

  // Quantiles at the middles of CELLS equal shares, by integrating the density.
  const normals = new Float64Array(CELLS);
  for (let z = -8, mass = 0, i = 0; i < CELLS; z += 1e-5) {
    mass += (1e-5 * Math.exp((-z * z) / 2)) / Math.sqrt(TAU);
    if (mass >= (i + 0.5) / CELLS) normals[i++] = z;
  }

  // sin(2πt), to about 1e-11.
  const sinTurns = (t) => {
    const half = Math.floor(2 * t + 0.5), r = TAU * (t - 0.5 * half), s = r * r;
    const tail = 1 / 362880 + s * (-1 / 39916800 + s * (1 / 6227020800 - s / 1307674368000));
    const p = 1 + s * (-1 / 6 + s * (1 / 120 + s * (-1 / 5040 + s * tail)));
    return (1 - 2 * (half & 1)) * r * p;
  };

  const descend = (state, out) => {
    let x = Math.random() * 4 - 2, y = Math.random() * 4 - 2;
    for (let layer = 0; layer < 2; layer++) {
      const sigma = Math.sqrt(2 / (layer ? 50 : 5));
      for (let k = 0; k < stepsPerLayer; k++) {
        state ^= state << 13; state ^= state >>> 17; state ^= state << 5;
        const rastrigin = state < 0;
        let gx = 0, gy = 0;
        for (let i = 0; i < SAMPLES; i++) {
          state ^= state << 13; state ^= state >>> 17; state ^= state << 5;
          const px = x + sigma * normals[state & (CELLS - 1)], py = y + sigma * normals[state >>> 20];
          if (rastrigin) {
            gx += 2 * px + 10 * TAU * sinTurns(px);
            gy += 2 * py + 10 * TAU * sinTurns(py);
          } else {
            const a = px + 3, b = py + 2, first = a * a + b - 11, second = a + b * b - 7;
            gx += 4 * a * first + 2 * second;
            gy += 2 * first + 4 * b * second;
          }
        }
        x -= (RATE / SAMPLES) * gx;
        y -= (RATE / SAMPLES) * gy;
      }
    }
    out[0] += Math.hypot(x, y) < 0.1 ? 1 : 0;
  };

  const started = performance.now(), arrived = new Float64Array(1);
  for (let p = 0; p < particles; p++) descend((Math.random() * 2 ** 32) | 1, arrived);
  const seconds = (performance.now() - started) / 1000;
  return { samplesPerSecond: (particles * 2 * stepsPerLayer * SAMPLES) / seconds, share: arrived[0] / particles };
}

// Only Node has a command line.
if (globalThis.process?.argv) {
  const runs = [0, 1, 2].map(() => mlsgdTuned(Number(globalThis.process.argv[2] ?? 4096)));
  const best = Math.max(...runs.map((run) => run.samplesPerSecond));
  console.log(`tuned javascript ${(best / 1e6).toFixed(1)} M samples/s, share ${runs[0].share.toFixed(3)}`);
}
