// What paper has in place of links: addresses, and page numbers that hold on any paper and at any scale.
//
// Chromium draws no target-counter(). But it tells a listener for the print medium once the pages are laid out
// and before they are drawn, and then measures them as if they were joined end to end. Where a browser does
// not, the numbers stay out.

import { COURSE } from "./course.js";

const links = [...document.querySelectorAll(':is(.pk-contents, .pk-pointer, #glossary) a[href^="#"]')];
const ruler = document.body.appendChild(Object.assign(document.createElement("div"), { className: "pk-ruler" }));
const top = (element) => element.getClientRects()[0].top + scrollY;

/** How far apart the pages are, or NaN if there are none. The ruler is within a pixel; chapters make it exact. */
function pageHeight() {
  let height = ruler.getBoundingClientRect().height;
  for (const start of [...document.querySelectorAll(".pk-chapter")].map(top)) {
    const exact = start / Math.round(start / height);
    height = Math.abs(exact - height) < 2 ? exact : NaN;
  }
  return height;
}

// A build that was not told the site's address has left these relative to its root.
for (const { dataset } of document.querySelectorAll("[data-address]"))
  dataset.address = new URL(dataset.address, COURSE);

// The style sheet keeps room for each number, so that writing it moves no line.
for (const link of links) link.dataset.page = "";

matchMedia("print").addEventListener("change", ({ matches }) => {
  const height = matches ? pageHeight() : NaN;
  const pages = links.map((link) => {
    const target = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    return height ? 1 + Math.floor((top(target) + 1) / height) : "";
  });
  links.forEach((link, i) => (link.dataset.page = pages[i]));
});
