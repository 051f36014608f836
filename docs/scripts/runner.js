// Editable snippets and the calculator. Python and the editor are fetched only when first wanted.

import { setUp } from "./runner/calculator.js";
import { enliven } from "./runner/snippet.js";

for (const snippet of document.querySelectorAll(".snippet:has([data-action=run])")) {
  if (!snippet.closest(".calculator")) enliven(snippet);
}

const calculator = document.querySelector(".calculator");
if (calculator) setUp(calculator);
