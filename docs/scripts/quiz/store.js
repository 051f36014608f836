// Progress in localStorage, one item a question, so that two tabs never overwrite each other.
// The format is set out in docs/teach/quizzes.md, and version 1 must stay readable for good.

import { COURSE } from "../course.js";

const VERSION = 1;
const PREFIX = `probkit-progress:${COURSE.pathname}#`;

const unsaved = new Map(); // records that storage would not take last until the page closes
const listeners = [];
const announce = (key) => listeners.forEach((listener) => listener(key));

/** The result of using storage, or undefined if it is blocked, full or corrupt. */
function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const stored = (key) => attempt((storage) => JSON.parse(storage.getItem(PREFIX + key)));
const isNewer = (key) => stored(key)?.version > VERSION;
const textsOf = (fields) => Object.fromEntries(Object.entries(fields ?? {}).filter(([, x]) => typeof x === "string"));

/** A question's record, blank if there is none that this version can read. */
export function load(key) {
  const record = unsaved.get(key) ?? stored(key);
  const { solved, answer, draft } = record?.version === VERSION ? record : {};
  return { solved: solved === true, answer: textsOf(answer), draft: draft ? textsOf(draft) : null };
}

/** Keep the answer last checked, and a draft typed since. A newer version's record stays as it is. */
export function save(key, { solved, answer, draft }) {
  const record = { version: VERSION, solved, answer, ...(draft && { draft }) };
  unsaved.set(key, record);
  if (!isNewer(key)) {
    attempt((storage) => {
      storage.setItem(PREFIX + key, JSON.stringify(record));
      unsaved.delete(key);
    });
  }
  announce(key);
}

/** The keys of all the questions of this course that have a record. */
export function allKeys() {
  const names = attempt((storage) => Object.keys(storage)) ?? [];
  const keys = names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
  return [...keys, ...unsaved.keys()];
}

export function forget(keys) {
  for (const key of keys) {
    unsaved.delete(key);
    if (!isNewer(key)) attempt((storage) => storage.removeItem(PREFIX + key));
  }
  announce();
}

/** Call the listener now and whenever progress changes, in this tab or another: with its key, if only one has. */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

addEventListener("storage", () => announce());
addEventListener("pageshow", (event) => event.persisted && announce());
