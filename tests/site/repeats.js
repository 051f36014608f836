// For accessibility.py: takes out of the page each element that axe could not tell from an earlier one.
// Two are alike if they, their ancestors and all that they hold agree in tags, attributes, colors and type size.
// Where only what they hold differs, the later one stays, but is marked as having the same contrast.

() => {
  // axe judges the parts of these together.
  const WHOLE = "a, button, label, summary, h1, h2, h3, h4, h5, h6, tr, dl, svg, .explorable";
  const FREE_TEXT = /^(href|src|alt|title|aria-label|data-.*)$/; // only whether these are empty matters
  const LOOK = ["display", "color", "backgroundColor", "opacity", "fontSize", "fontWeight"];
  const lookOf = (style) => LOOK.map((property) => style[property]);
  const looks = new Map(), numbers = new Map(), seen = new Set(), repeats = [], plain = [];
  const number = (...parts) => {
    const key = JSON.stringify(parts);
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key);
  };

  const shapeOf = (element, around, divisible) => {
    if (element.matches(".katex-html, math")) return 0;
    const style = getComputedStyle(element);
    looks.set(element, lookOf(style));
    const attributes = [...element.attributes]
      .filter(({ name, value }) => name !== "id" && (name !== "style" || value.includes("important")))
      .map(({ name, value }) => [name, FREE_TEXT.test(name) ? !value.trim() : value]);
    const kind = number(around, element.tagName, attributes, looks.get(element), element.checkVisibility());
    const scrolls = /auto|scroll/.test(style.overflow) &&
      (element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight);
    const text = [...element.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")).join("");
    const length = Math.min(2, text.replace(/[^\p{L}\p{N}]/gu, "").length); // axe excuses a lone character
    const open = divisible && !scrolls && !element.matches(WHOLE);
    const parts = new Set([...element.children].map((child) => shapeOf(child, kind, open)));
    const shape = number(kind, scrolls, length, [...parts], element.id && numbers.size); // what has an id is unique
    if (divisible && seen.has(shape) && !element.matches("label, legend")) repeats.push(element);
    const overlaid = element.closest(".explorable") && !element.closest("table");
    if (length && !overlaid && seen.has(number(kind, length))) plain.push(element);
    seen.add(shape).add(number(kind, length));
    return shape;
  };

  shapeOf(document.body, 0, true);

  // KaTeX's drawing is hidden from screen readers and has the color of the text around it, and axe has no rule
  // for MathML. A formula keeps only its text, and its width, so that what scrolled still does.
  const drawings = [...document.querySelectorAll(".katex-html > *")].map((part) => [part, part.offsetWidth]);
  const article = document.querySelector("article"), place = document.createTextNode("");
  article.replaceWith(place); // or the browser would restyle around each change
  for (const [part, width] of drawings) {
    part.replaceChildren();
    part.style.width = `${width}px`;
  }
  for (const math of article.querySelectorAll("math")) math.textContent += "";
  for (const element of plain) element.dataset.sameContrast = "";
  for (const repeat of repeats) repeat.remove();
  place.replaceWith(article);

  // A selector such as :last-child may now match another element. Each gets back the look that it had.
  const kept = [...looks].filter(([element]) => element.isConnected);
  const changed = kept.filter(([element, look]) => `${lookOf(getComputedStyle(element))}` !== `${look}`);
  for (const [element, look] of changed) LOOK.forEach((property, i) => (element.style[property] = look[i]));
};
