// Shows a student how far they have come, and lets them start again.

import { button, element } from "./elements.js";
import { allKeys, forget, load, watch } from "./store.js";

export const keysOf = (tally) => tally.dataset.keys.split(" ");

/** Keep a .quiz-tally's bar and count in step with the questions it lists. */
export function follow(tally) {
  const keys = [...new Set(keysOf(tally))];
  watch((changed) => {
    if (changed && !keys.includes(changed)) return;
    const solved = keys.filter((key) => load(key).solved).length;
    Object.assign(tally.querySelector("progress"), { max: keys.length, value: solved });
    tally.querySelector(".quiz-count").textContent = `${solved} of ${keys.length} solved`;
  });
}

/** A tally of these quizzes, with a button that clears them. */
export function pageTally(quizzes) {
  const keys = quizzes.map((quiz) => quiz.dataset.key);
  const tally = element(
    "p",
    { className: "quiz-tally quiz-page no-print" },
    element("progress", { ariaLabel: "Questions solved on this page" }),
    element("span", { className: "quiz-count" }),
    button("Reset this page", () => {
      if (!confirm("Forget your answers to the questions on this page?")) return;
      forget(keys);
      quizzes.forEach((quiz) => quiz.querySelector("form").reset());
    }),
  );
  tally.dataset.keys = keys.join(" ");
  return tally;
}

export function resetCourse() {
  if (confirm("Forget your answers to every quiz and practice problem in this course?")) forget(allKeys());
}
