// Reads what a student typed and compares it with the numbers probkit computed.
// The rules are set out in docs/teach/quizzes.md.

const NOISE = 1e-9; // relative error that floating point alone explains
const WORST_ROUNDING = 0.05; // two significant digits always do better than this
const NEAR = 0.02;

/** A decimal as {value, places}: "0,40" is 0.4 to 2 places. */
function readDecimal(text) {
  const match = /^([+-]?(?=[.,]?\d)\d*(?:[.,](\d*))?)(?:e([+-]?\d{1,3}))?$/i.exec(text);
  if (!match) return null;
  const [, digits, decimals = "", exponent = "0"] = match;
  const value = Number(`${digits.replace(",", ".")}e${exponent}`);
  return { value, places: decimals.length - Number(exponent) };
}

/** "1,024" and "1 024" are counts; "0,024" is a decimal. */
const ungroup = (text) => (/^[1-9]\d{0,2}([, ]\d{3})+$/.test(text) ? text.replace(/[, ]/g, "") : text);

/** A decimal, fraction or percentage as {value, places}, or null if it is none of them. */
export function read(typed) {
  const text = typed
    .replace(/(\d)(?=[¼-¾⅐-⅞²³¹⁰-⁹])/g, "$1?") // NFKC would read 2² as 22, and 1½ as 11/2
    .normalize("NFKC")
    .replace(/[−–]/g, "-")
    .replace(/⁄/g, "/")
    .trim()
    .replace(/ *([-/%]) */g, "$1");
  let number = null;
  if (text.endsWith("%")) {
    const percent = readDecimal(text.slice(0, -1));
    number = percent && { value: percent.value / 100, places: percent.places + 2 };
  } else {
    const parts = text.split("/").map((part) => readDecimal(ungroup(part)));
    if (parts.length === 1) number = parts[0];
    if (parts.length === 2 && parts.every(Boolean)) {
      number = { value: parts[0].value / parts[1].value, places: Infinity };
    }
  }
  return number && Number.isFinite(number.value) ? number : null;
}

const error = (number, target) => Math.abs(number.value - target);
const equals = (number, target) => error(number, target) <= NOISE * Math.abs(target);
const roundsTo = (number, target) => error(number, target) <= (0.5 + NOISE) * 10 ** -number.places;

/** Is it the target, or a rounding that keeps enough of the target? */
function matches(number, target) {
  if (equals(number, target)) return true;
  const { value, places } = number;
  const enoughDigits = places >= 2 || Math.abs(value) * 10 ** places >= 10;
  const certain = value === 1 && target < 1;
  const faithful = error(number, target) < WORST_ROUNDING * Math.abs(target);
  return roundsTo(number, target) && enoughDigits && faithful && !certain;
}

function judge(typed, answer, slipValues, probability) {
  if (!typed.trim()) return { verdict: "empty" };
  const number = read(typed);
  if (!number) return { verdict: "unreadable" };
  const verdicts = {
    right: equals(number, answer),
    // The answer rounds to this, but a slip gives it exactly: only another digit can tell.
    ambiguous: matches(number, answer) && slipValues.some((value) => equals(number, value)),
    rounded: matches(number, answer),
    coarse: roundsTo(number, answer) && (number.places > 0 || error(number, answer) < NEAR),
    impossible: probability && (number.value < 0 || number.value > 1),
    near: error(number, answer) < NEAR * Math.abs(answer),
    wrong: true,
  };
  return { number, verdict: Object.keys(verdicts).find((name) => verdicts[name]) };
}

/**
 * Grade one string for each cell against {answers, slips, probability}.
 * Each cell gets a verdict and `right`, which is null if there was nothing to grade.
 * `slips` are the indices of the slips that account for every wrong cell.
 */
export function grade(typed, { answers, slips, probability }) {
  // In a table, one cell that agrees with a slip is chance; all of them agreeing is not.
  const numbers = typed.map(read);
  const suspects = slips.filter((slip) => numbers.every((number, i) => !number || matches(number, slip[i])));
  const cells = typed.map((text, i) => {
    const cell = judge(text, answers[i], suspects.map((slip) => slip[i]), probability);
    return { ...cell, right: cell.number ? ["right", "rounded"].includes(cell.verdict) : null };
  });
  const explains = (slip) => cells.every((cell, i) => cell.right !== false || matches(cell.number, slip[i]));
  const missed = cells.some((cell) => cell.right === false);
  return { cells, slips: missed ? [...slips.keys()].filter((i) => explains(slips[i])) : [] };
}
