"""ML-SGD on Rastrigin + Himmelblau in NumPy, Numba and JAX: the baselines for the native build.

    micromamba create -y -n peers -c conda-forge python=3.12 numpy numba jax optax "jaxlib=*=cpu*"
    micromamba run -n peers python mlsgd.py [particles] [numpy] [numba] [jax]

Everything is float64 and may use every core; compile time is left out.
One sample is one perturbed gradient: particles x steps x 10 in all.
"""

import sys
import time

import numpy as np

SAMPLES, RATE, STEPS, TAU = 10, 0.001, 500, 2 * np.pi
WIDTHS = ((2 / 5) ** 0.5, (2 / 50) ** 0.5)


def array_step(xp, x, noise, rastrigin):
    points = x[:, None, :] + noise
    ripple = (2 * points + 10 * TAU * xp.sin(TAU * points)).mean(1)
    a, b = points[0] + 3, points[1] + 2
    first, second = a * a + b - 11, a + b * b - 7
    bowl = xp.stack([4 * a * first + 2 * second, 2 * first + 4 * b * second]).mean(1)
    return x - RATE * xp.where(rastrigin, ripple, bowl)


def with_numpy():
    rng = np.random.default_rng(1)

    def run(x):
        n = x.shape[1]
        for sigma in WIDTHS:
            for _ in range(STEPS):
                x = array_step(np, x, sigma * rng.standard_normal((2, SAMPLES, n)), rng.random(n) < 0.5)
        return x

    return run


def with_jax():
    import jax

    jax.config.update("jax_enable_x64", True)

    def step(x, inputs):
        key, sigma = inputs
        noise_key, coin_key = jax.random.split(key)
        n = x.shape[1]
        noise = sigma * jax.random.normal(noise_key, (2, SAMPLES, n))
        return array_step(jax.numpy, x, noise, jax.random.bernoulli(coin_key, 0.5, (n,))), None

    inputs = jax.random.split(jax.random.key(1), 2 * STEPS), np.repeat(WIDTHS, STEPS)
    run = jax.jit(lambda x: jax.lax.scan(step, x, inputs)[0])
    return lambda x: np.asarray(run(x))


def with_numba():
    import numba

    @numba.njit(fastmath=True, parallel=True)
    def run(start):
        end = np.empty_like(start)
        for p in numba.prange(start.shape[1]):
            x, y = start[0, p], start[1, p]
            for sigma in WIDTHS:
                for _ in range(STEPS):
                    rastrigin = np.random.random() < 0.5
                    gx = gy = 0.0
                    for _ in range(SAMPLES):
                        px = x + sigma * np.random.standard_normal()
                        py = y + sigma * np.random.standard_normal()
                        if rastrigin:
                            gx += 2 * px + 10 * TAU * np.sin(TAU * px)
                            gy += 2 * py + 10 * TAU * np.sin(TAU * py)
                        else:
                            a, b = px + 3, py + 2
                            first, second = a * a + b - 11, a + b * b - 7
                            gx += 4 * a * first + 2 * second
                            gy += 2 * first + 4 * b * second
                    x -= RATE * gx / SAMPLES
                    y -= RATE * gy / SAMPLES
            end[0, p], end[1, p] = x, y
        return end

    return run


def main():
    particles = int(sys.argv[1]) if len(sys.argv) > 1 else 2048
    engines = {"numpy": with_numpy, "numba": with_numba, "jax": with_jax}
    start = np.random.default_rng(0).uniform(-2, 2, (2, particles))
    for name in sys.argv[2:] or engines:
        run = engines[name]()
        share = np.mean(np.hypot(*run(start)) < 0.1)
        seconds = []
        for _ in range(3):
            began = time.perf_counter()
            run(start)
            seconds.append(time.perf_counter() - began)
        rate = particles * len(WIDTHS) * STEPS * SAMPLES / min(seconds)
        print(f"{name} {rate / 1e6:.1f} M samples/s, share {share:.3f}")


if __name__ == "__main__":
    main()
