// An event and evidence on a joint table: select, normalize, sum.

import { announcer, format, show, sum } from "./widget.js";

/** The value chosen for each variable, or "" for any. */
const chosen = (form, part) => [...form.querySelectorAll(`.${part} .values :checked`)].map((input) => input.value);

function redraw(form, entries) {
  const [event, evidence] = [chosen(form, "event"), chosen(form, "evidence")];
  const [asked, given] = [event.filter(Boolean), evidence.filter(Boolean)];
  const either = form.elements.join.value === "OR" && asked.length > 0;
  const rows = entries.map(([outcome, p]) => {
    const kept = evidence.every((value, i) => !value || value === outcome[i]);
    const inEvent = either
      ? event.some((value, i) => value === outcome[i])
      : event.every((value, i) => !value || value === outcome[i]);
    return { p, kept, counted: kept && inEvent };
  });
  const selected = rows.filter((row) => row.kept).map((row) => row.p);
  const counted = rows.filter((row) => row.counted).map((row) => row.p);
  const z = sum(selected);

  rows.forEach(({ p, kept, counted }, i) => {
    const share = kept && z > 0 ? p / z : 0;
    const divided = z > 0 ? format(share) : "?";
    const cells = { selected: kept ? format(p) : "", normalized: kept ? divided : "", summed: counted ? divided : "" };
    for (const element of form.querySelectorAll(`[data-row="${i}"]`)) {
      element.dataset.state = counted ? "counted" : kept ? "kept" : "dropped";
      element.style.setProperty("--share", share);
      show(element, cells);
    }
  });

  const condition = given.length > 0 ? ` | ${given.join(", ")}` : "";
  const texts = {
    question: `P(${asked.join(either ? " OR " : ", ") || "anything"}${condition})`,
    numerator: counted.map(format).join(" + ") || "0",
    denominator: selected.map(format).join(" + "),
    z: format(z),
    total: z > 0 ? "1" : "?",
    result: z > 0 ? format(sum(counted) / z) : "?",
    answer: z > 0 ? format(sum(counted) / z) : "undefined",
    note: z > 0 ? "" : "This evidence has probability 0, so there is nothing to divide by.",
  };
  show(form, texts);
  return `${texts.question} is ${texts.answer}. Z is ${texts.z}.`;
}

export function start(root, tables) {
  const announce = announcer(root);
  const forms = [...root.querySelectorAll("form.table")];
  root.addEventListener("change", () => {
    const picked = [...root.querySelectorAll(".tables input")].findIndex((input) => input.checked);
    forms.forEach((form, i) => (form.hidden = i !== picked));
    announce(redraw(forms[picked], tables[picked]));
  });
}
