// The Edit, Run and Reset buttons of snippets, and the edits that they keep.

import { COURSE } from "../course.js";
import { Job } from "./job.js";
import { warmUp } from "./python.js";
import { Shelf } from "./shelf.js";

const SLOW = 200; // milliseconds
const HINT = matchMedia("(pointer: coarse)").matches ? "" : "Ctrl+Enter runs. Esc leaves the editor.";
const KEPT = "Your edit was kept.";
const KEPT_OVER_NEW = "Your edit was kept. The page’s own code has changed since: Reset shows it.";

// Each is { code, from, position, reset }: the reader's code, the page's code that it began as, the snippet's
// place in the page, and whether Reset has put it aside.
const edits = new Shelf("edit");
const textOf = (snippet) => snippet.querySelector("code").textContent.trimEnd();

/** Enliven a page's snippets. An edit is named by the code it began as, so it follows a snippet that moves. */
export function enlivenAll(snippets) {
  const texts = snippets.map(textOf);
  const names = texts.map((text, i) => `${texts.slice(0, i).filter((other) => other === text).length} ${text}`);
  // If its snippet was rewritten, the edit goes to the free one that is nearest to where that stood.
  for (const name of edits.names().filter((name) => /^\d+ /.test(name) && !names.includes(name))) {
    const edit = edits.get(name);
    const distance = (name) => Math.abs(names.indexOf(name) - edit.position);
    const [heir] = names.filter((name) => !edits.get(name)).sort((a, b) => distance(a) - distance(b));
    if (!heir || !edit) continue;
    edits.delete(name);
    if (!edit.reset) edits.set(heir, edit);
  }
  snippets.forEach((snippet, position) => enliven(snippet, names[position], position));
}

/** Make the buttons work. Returns a function that replaces the page's own code, given as HTML. */
export function enliven(snippet, name, position = 0) {
  const bar = snippet.querySelector(".run-bar");
  const [edit, run, reset] = ["edit", "run", "reset"].map((action) => bar.querySelector(`[data-action=${action}]`));
  const job = new Job(run, bar);
  const code = snippet.querySelector("code"); // stays in the page and holds the current text: Copy reads it
  const output =
    snippet.querySelector(".snippet-output") ??
    snippet.appendChild(Object.assign(document.createElement("div"), { className: "snippet-output" }));

  const original = { html: code.innerHTML, text: textOf(snippet), output: output.innerHTML };
  let shown; // the code whose output is showing, once the reader has run any
  let editor;

  const isEdited = () => textOf(snippet) !== original.text;

  function refresh() {
    const undoable = !isEdited() && edits.get(name)?.reset;
    output.classList.toggle("outdated", textOf(snippet) !== (shown ?? original.text));
    reset.textContent = undoable ? "Undo" : "Reset";
    reset.disabled = !(undoable || isEdited() || editor || shown !== undefined || job.running);
  }

  function onChange(value) {
    if (value === code.textContent) return;
    const from = (isEdited() && edits.get(name)?.from) || original.text;
    code.textContent = value;
    if (isEdited()) edits.set(name, { code: value, from, position });
    else edits.delete(name);
    if (!job.running) job.say(HINT);
    refresh();
  }

  async function open() {
    let openEditor;
    try {
      ({ openEditor } = await import(new URL("scripts/runner/editor.js", COURSE)));
    } catch {
      return job.say("The editor could not be downloaded. Check your connection, then reload the page.");
    }
    if (!isEdited()) code.textContent = original.text;
    editor ??= openEditor(snippet.querySelector(".highlight"), code.textContent, {
      onChange,
      onRun: execute,
      onLeave: () => run.focus(),
    });
    snippet.classList.add("editing");
    refresh();
    return editor;
  }

  async function execute() {
    const running = textOf(snippet);
    const show = (...nodes) => {
      output.replaceChildren(...nodes);
      shown = running;
      refresh();
    };
    // A run that lasts shows its text as it comes. A quick one goes straight from old output to new.
    const printed = document.createElement("pre");
    let slow;
    const onOutput = (text) => {
      printed.append(text);
      slow ??= setTimeout(show, SLOW, printed);
    };
    try {
      const finished = job.start(["run", running], onOutput);
      refresh();
      const result = await finished;
      if (result) {
        show();
        output.innerHTML = result.html;
        job.say(result.status);
      } else if (job.stopped) {
        show(...(slow ? [printed] : []));
      }
    } catch (error) {
      job.say(error.message);
    } finally {
      clearTimeout(slow);
    }
  }

  function showOriginal() {
    job.stop();
    job.say("");
    editor?.remove();
    editor = shown = undefined;
    snippet.classList.remove("editing");
    code.innerHTML = original.html;
    output.innerHTML = original.output;
    refresh();
  }

  /** Show the edit that is on the shelf, which may be from an earlier visit or another tab. */
  function showKept() {
    const kept = edits.get(name);
    if (typeof kept?.code !== "string" || kept.reset || kept.code === code.textContent) return refresh();
    code.textContent = kept.code;
    editor?.setOptions({ value: kept.code });
    job.say(kept.from === original.text ? KEPT : KEPT_OVER_NEW);
    refresh();
    open();
  }

  edit.addEventListener("click", async () => {
    if (!(await open())) return;
    editor.textarea.focus();
    if (!job.running) job.say(HINT);
    warmUp();
  });
  run.addEventListener("click", () => (job.running ? job.stop() : execute()));
  reset.addEventListener("click", () => {
    const kept = edits.get(name);
    if (isEdited()) {
      edits.set(name, { from: original.text, position, ...kept, code: code.textContent, reset: true });
      showOriginal();
      job.say("Undo brings your edit back.");
    } else if (kept?.reset) {
      edits.set(name, { ...kept, reset: false });
      showKept();
    } else {
      showOriginal();
      edit.focus();
    }
  });
  edits.guard(showKept);
  showKept();

  return (html) => {
    const edited = isEdited();
    const text = Object.assign(document.createElement("code"), { innerHTML: html }).textContent.trimEnd();
    Object.assign(original, { html, text });
    if (!edited) return showOriginal();
    if (!job.running) job.say(edits.get(name)?.from === text ? KEPT : KEPT_OVER_NEW);
    refresh();
  };
}
