// Starts the page's explorables, fetching the script of each only where it appears.

import { COURSE } from "./course.js";

for (const root of document.querySelectorAll("[data-explorable]")) {
  import(new URL(`scripts/explorables/${root.dataset.explorable}.js`, COURSE)).then(({ start }) => {
    start(root, JSON.parse(root.querySelector("script").textContent));
    root.querySelector("fieldset").disabled = false;
  });
}
