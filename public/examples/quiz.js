// Marks two answers by what the figure really does.

/** @typedef {{runs: {share: number}[], scene: {sigma: number}}} Outcome */

/** Where the last side valley of Rastrigin's function vanishes. */
const LEAST_SIGMA = 0.437;

const figure = /** @type {HTMLElement & Record<"set" | "play" | "run", (keys?: object) => Promise<Outcome>>} */ (
  document.getElementById("trial"));
const [width, patience] = document.forms;

const percent = (/** @type {Outcome} */ { runs }) => Math.round(100 * runs[0].share);

/**
 * @param {HTMLFormElement} form
 * @param {"right" | "wrong" | ""} mark
 * @param {string} text
 */
function reply(form, mark, text) {
  Object.assign(form.getElementsByTagName("output")[0], { className: mark, value: text });
}

/**
 * @param {HTMLFormElement} form
 * @param {(answer: FormData) => Promise<unknown>} check
 */
function onAnswer(form, check) {
  form.onsubmit = (event) => {
    event.preventDefault();
    reply(form, "", "Running…");
    check(new FormData(form)).catch((error) => reply(form, "wrong", error.message));
  };
}

// The first answer is played on screen, and marked when the figure finishes.
onAnswer(width, async (answer) => {
  // A comma would make two layers of a decimal.
  await figure.set({ sigma: String(answer.get("sigma")).replace(",", "."), moment: 0 });
  figure.scrollIntoView({ block: "nearest" });
  await figure.play();
});

figure.addEventListener("finish", (event) => {
  const outcome = /** @type {CustomEvent<Outcome>} */ (event).detail;
  if (outcome.runs[0].share < 1) {
    reply(width, "wrong", `Only ${percent(outcome)}% arrived: some valleys are left. Try a wider kernel.`);
  } else if (Number(outcome.scene.sigma) <= LEAST_SIGMA + 0.05) {
    reply(width, "right", `Right. The last side valley vanishes at σ ≈ ${LEAST_SIGMA}.`);
  } else {
    reply(width, "wrong", "All arrived, but a narrower kernel would do.");
  }
});

// The second is worked out off screen.
onAnswer(patience, async (answer) => {
  const short = await figure.run({ sigma: 0, rate: 0.002, steps: 1000 });
  const long = await figure.run({ sigma: 0, rate: 0.002, steps: 10000 });
  const right = answer.get("guess") === "none";
  reply(patience, right ? "right" : "wrong",
    `${right ? "Right" : "Not so"}: ${percent(short)}% arrive in 1,000 steps and ${percent(long)}% in 10,000. `
    + "The rest are stuck rather than slow.");
});
