// The practice page: shows the problem that the address names, such as #bayes-17.

import { keysOf, resetCourse } from "./progress.js";
import { activate, element } from "./question.js";
import { COURSE, load } from "./store.js";

const stage = document.querySelector(".practice-stage");
const part = (name) => stage.querySelector(`.practice-${name}`);
const cards = new Map([...document.querySelectorAll("[data-skill]")].map((card) => [card.dataset.skill, card]));
const fetched = new Map(); // skill -> the HTML of its problems

async function problemsOf(skill) {
  if (!fetched.has(skill)) {
    const response = await fetch(new URL(cards.get(skill).dataset.source, COURSE));
    fetched.set(skill, await response.json());
  }
  return fetched.get(skill);
}

/** The first unsolved problem after this number, wrapping around; or just the next, if all are solved. */
function nextLink(skill, after) {
  const keys = keysOf(cards.get(skill));
  const order = keys.map((_, i) => (after + i) % keys.length);
  return `#${skill}-${1 + (order.find((i) => !load(keys[i]).solved) ?? order[0])}`;
}

function tell(text) {
  stage.ariaBusy = false;
  stage.classList.remove("open");
  part("problem").replaceChildren(element("p", { role: "alert" }, text));
}

async function open() {
  const address = location.hash;
  const [, skill, digits] = /^#(.+)-(\d+)$/.exec(address) ?? [];
  if (!skill) return;
  const card = cards.get(skill);
  const number = Number(digits);
  const count = card ? keysOf(card).length : 0;
  if (number < 1 || number > count) return tell("There is no such problem. Choose a skill above.");
  const problems = await problemsOf(skill).catch(() => null);
  if (address !== location.hash) return; // the student moved on while this was loading
  if (!problems) return tell("The problems did not load. Check your connection, then choose the skill again.");

  stage.ariaBusy = false;
  stage.classList.add("open");
  cards.forEach((other) => (other.ariaCurrent = other === card ? "true" : null));
  part("title").textContent = `${card.querySelector("strong").textContent}: problem ${number} of ${count}`;
  part("problem").innerHTML = problems[number - 1]; // written by the build, never by a visitor
  part("link").href = address;
  part("previous").href = `#${skill}-${number > 1 ? number - 1 : count}`;
  part("next").href = `#${skill}-${(number % count) + 1}`;
  activate(stage.querySelector(".quiz"));
  part("title").focus({ preventScroll: true });
  stage.scrollIntoView();
}

for (const [skill, card] of cards) {
  card.addEventListener("click", () => {
    card.href = nextLink(skill, 0);
    if (card.hash === location.hash) open();
  });
}
document.querySelector(".practice-reset").addEventListener("click", resetCourse);
addEventListener("hashchange", open);
open();
