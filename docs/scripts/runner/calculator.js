// The calculator page. All HTML shown here is made, and escaped, by sitekit/runner/calculator.py.

import { Job } from "./job.js";
import { decode, encode, holdsCalculation } from "./link.js";
import { warmUp } from "./python.js";
import { enliven } from "./snippet.js";

export function setUp(calculator) {
  const find = (selector) => calculator.querySelector(selector);
  const [form, menu, tables, question] = ["form", "select", "#calculator-tables", "#calculator-question"].map(find);
  const [results, error] = [".calculator-result", ".calculator-error"].map(find);
  const presets = JSON.parse(find("script").textContent);
  const job = new Job(find("[data-action=calculate]"), find("form .run-bar"));
  const setCode = enliven(find(".snippet"));

  const entered = () => ({ tables: tables.value, question: question.value });

  function enter(calculation) {
    tables.value = calculation.tables;
    question.value = calculation.question;
    syncMenu();
  }

  function syncMenu() {
    const index = presets.findIndex((preset) => preset.tables === tables.value);
    menu.selectedIndex = index < 0 ? presets.length : index;
  }

  /** Show a result or a refusal, never both: an old answer must not stand under a new question. */
  function show({ answer, steps, code, refusal = "" }) {
    error.textContent = refusal;
    results.hidden = !answer;
    results.classList.remove("outdated");
    if (!answer) return;
    find(".calculator-answer").innerHTML = answer;
    find(".calculator-steps").innerHTML = steps;
    setCode(code);
  }

  /** Make the address a link to what is entered. False if that is too large for a link. */
  async function updateAddress() {
    const fragment = await encode(entered());
    history.replaceState(null, "", fragment ?? location.pathname);
    return fragment !== null;
  }

  async function calculate() {
    job.stop();
    job.say("");
    error.textContent = "";
    const preset = presets.find((p) => p.tables === tables.value && p.question === question.value);
    if (preset) return show(preset.result);
    results.classList.add("outdated");
    try {
      const asked = entered();
      const result = await job.start(["calculate", asked.tables, asked.question]);
      if (result === undefined) return;
      show(result);
      if (asked.tables !== tables.value || asked.question !== question.value) results.classList.add("outdated");
    } catch ({ message }) {
      show({ refusal: message });
    }
  }

  function submit() {
    updateAddress();
    calculate();
  }

  async function followLink() {
    if (!holdsCalculation(location.hash)) return;
    show({});
    try {
      enter(await decode(location.hash));
    } catch ({ message }) {
      job.stop();
      return show({ refusal: message });
    }
    calculate();
  }

  async function share() {
    if (!(await updateAddress())) return job.say("These tables are too large for a link. Share them as a file.");
    try {
      await navigator.clipboard.writeText(location.href);
      job.say("Link copied.");
    } catch {
      job.say("The link is in the address bar: copy it from there.");
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (job.running) job.stop();
    else submit();
  });
  for (const field of [tables, question]) {
    field.addEventListener("input", () => {
      results.classList.add("outdated");
      syncMenu();
    });
    field.addEventListener("input", warmUp, { once: true });
    field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      if (field === tables && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      submit();
    });
  }
  const choose = () => (enter(presets[menu.selectedIndex]), submit());
  menu.addEventListener("change", choose);
  if (presets[menu.selectedIndex] && menu.selectedIndex > 0) choose(); // chosen before this script arrived
  find("[data-action=share]").addEventListener("click", share);
  addEventListener("hashchange", followLink);
  followLink();
}
