// One .quiz: checks an answer, says what went wrong, then offers the hint and the solution.

import { grade } from "./grade.js";
import { load, save } from "./store.js";

const FORMS = "a decimal (0.25), a fraction (1/4) or a percentage (25%)";
const REMARKS = {
  ambiguous: "If you were rounding, give one more digit.",
  coarse: "If you rounded, keep at least two significant digits, or give a fraction.",
  impossible: "A probability lies between 0 and 1. If you meant a percentage, add the % sign.",
  near: "That is very close. Check the last digit, and round only at the end.",
};

/** An element with the given properties; children that are strings stay text. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) => element("button", { type: "button", className: "pk-button", onclick }, label);

const say = (text) => element("p", {}, text);
const verdict = (text) => element("p", { className: "quiz-verdict" }, text);
const fieldsOf = (quiz) => [...quiz.querySelectorAll("input")];
const noteOf = (quiz, i) => quiz.querySelectorAll("template")[i].content.cloneNode(true);

// A marking has `marks` (true, false or null for each field), `solved`, `message` (nodes),
// and `retry`, the field to go to next.

function markChoice(quiz, fields) {
  const chosen = fields.findIndex((field) => field.checked);
  const solved = chosen === JSON.parse(quiz.dataset.marking).right;
  const marks = fields.map((field) => (field.checked ? solved : null));
  if (chosen < 0) return { marks, solved, message: [say("Choose an answer first.")] };
  return { marks, solved, message: [verdict(solved ? "Correct." : "Not quite."), noteOf(quiz, chosen)] };
}

function markNumbers(quiz, fields) {
  const { cells, slips } = grade(fields.map((field) => field.value), JSON.parse(quiz.dataset.marking));
  const marks = cells.map((cell) => cell.right);
  const first = (name) => fields[cells.findIndex((cell) => cell.verdict === name)];
  const right = marks.filter(Boolean).length;
  const solved = right === fields.length;
  const count = fields.length > 1 ? ` ${right} of ${fields.length} cells right` : "";

  const message = [];
  if (solved) message.push(verdict("Correct."));
  else if (marks.includes(false)) message.push(verdict(count ? `Not quite:${count}.` : "Not quite."));
  else if (right) message.push(say(`So far, so good:${count}.`));
  else if (!first("unreadable")) message.push(say(`Type ${FORMS}.`));
  message.push(...slips.map((i) => noteOf(quiz, i)));
  const remark = (slips.length ? ["ambiguous"] : Object.keys(REMARKS)).find(first);
  if (remark) message.push(say(REMARKS[remark]));
  if (first("unreadable")) message.push(say(`“${first("unreadable").value.trim()}” can’t be read as a number. Type ${FORMS}.`));
  return { marks, solved, message, retry: first("unreadable") ?? first("empty") };
}

/** Grade the fields as they stand, and flag each. */
function mark(quiz) {
  const fields = fieldsOf(quiz);
  const marking = (fields[0].type === "radio" ? markChoice : markNumbers)(quiz, fields);
  fields.forEach((field, i) => (field.ariaInvalid = marking.marks[i] === null ? null : String(!marking.marks[i])));
  return marking;
}

/** The second miss opens the hint and the third the solution. Returns what to tell the student. */
function help(quiz, misses) {
  const hint = quiz.querySelector(".quiz-hint");
  const solution = quiz.querySelector(".solution");
  if (misses >= 2 && !hint.open && !solution?.open) {
    hint.open = true;
    return [say("There is a hint below.")];
  }
  if (misses >= 3 && solution && !solution.open) {
    solution.open = true;
    return [say("The solution starts below. Read a step, then try again.")];
  }
  return [];
}

/** Show the solution's first step, and buttons for the rest. */
function pace(quiz) {
  const steps = [...quiz.querySelectorAll(".solution .pk-step")];
  if (steps.length < 2) return;
  let shown = 0;
  const show = (count) => {
    const next = steps[shown];
    shown = count;
    steps.forEach((step, i) => step.classList.toggle("quiz-later", i >= shown));
    controls.hidden = shown === steps.length;
    if (shown > 1) Object.assign(next, { tabIndex: -1 }).focus();
  };
  const controls = element(
    "p",
    { className: "quiz-controls" },
    button("Next step", () => show(shown + 1)),
    button("Show all", () => show(steps.length)),
  );
  steps.at(-1).after(controls);
  show(1);
}

const synced = new WeakMap(); // quiz -> the record that it shows, as JSON

/** Make the quiz show its stored record, if that has changed since it last looked. */
export function sync(quiz) {
  const record = load(quiz.dataset.key);
  quiz.classList.toggle("solved", record.solved);
  const before = synced.get(quiz);
  synced.set(quiz, JSON.stringify(record));
  if (before === synced.get(quiz)) return;
  const blank = !Object.keys(record.answer).length;
  if (blank && !before) return; // keep anything typed while the page was loading
  quiz.querySelector("form").reset();
  for (const field of fieldsOf(quiz)) {
    const typed = record.answer[field.name];
    if (field.type === "radio") field.checked = field.value === typed;
    else field.value = typed ?? "";
  }
  mark(quiz);
}

export function activate(quiz) {
  const form = quiz.querySelector("form");
  const feedback = quiz.querySelector(".quiz-feedback");
  const tried = new Set(); // giving the same wrong answer again is not another miss
  let misses = 0;

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { marks, solved, message, retry } = mark(quiz);
    const wrong = fieldsOf(quiz).filter((_, i) => marks[i] === false);
    const before = tried.size;
    wrong.forEach((field) => tried.add(`${field.name}=${field.value.trim()}`));
    if (tried.size > before) message.push(...help(quiz, ++misses));
    if (marks.some((right) => right !== null)) {
      const record = { solved, answer: Object.fromEntries(new FormData(form)) };
      if (solved || !load(quiz.dataset.key).solved) synced.set(quiz, JSON.stringify(record));
      save(quiz.dataset.key, record);
    }
    feedback.dataset.result = solved ? "right" : wrong.length ? "wrong" : "";
    feedback.replaceChildren(...message);
    retry?.focus();
  });
  form.addEventListener("input", ({ target }) => {
    fieldsOf(quiz).filter((field) => field.name === target.name).forEach((field) => (field.ariaInvalid = null));
    if (feedback.dataset.result === "right") feedback.replaceChildren();
  });
  form.addEventListener("reset", () => {
    tried.clear();
    misses = 0;
    feedback.replaceChildren();
  });
  pace(quiz);
  sync(quiz);
}
