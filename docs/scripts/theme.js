// Keyboard access that Material leaves out.

const BOXES = "pre, pre > code, .katex-display, .pk-table, .md-typeset__scrollwrap, [data-scrolls]";
const article = document.querySelector("article");

/** Make a box a tab stop for as long as it scrolls, so that the arrow keys can move it. */
const sizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});

function watchBoxes() {
  for (const box of article.querySelectorAll(BOXES)) sizes.observe(box);
}

watchBoxes();
new MutationObserver(watchBoxes).observe(article, { childList: true, subtree: true });
