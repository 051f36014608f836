// The Edit, Run and Reset buttons of one snippet.

import { Job } from "./job.js";
import { warmUp } from "./python.js";

const SLOW = 200; // milliseconds
const HINT = matchMedia("(pointer: coarse)").matches ? "" : "Ctrl+Enter runs. Esc leaves the editor.";

/** An edit lasts as long as the tab, through reloads, wherever the browser allows storage. */
function draft(key) {
  const attempt = (use) => {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  };
  return {
    read: () => attempt((storage) => storage.getItem(key)),
    write: (code) => attempt((storage) => storage.setItem(key, code)),
    clear: () => attempt((storage) => storage.removeItem(key)),
  };
}

/** Make the buttons work. Returns a function that replaces the snippet's code, given as HTML. */
export function enliven(snippet) {
  const bar = snippet.querySelector(".run-bar");
  const [edit, run, reset] = ["edit", "run", "reset"].map((name) => bar.querySelector(`[data-action=${name}]`));
  const job = new Job(run, bar);
  const code = snippet.querySelector("code");
  const output =
    snippet.querySelector(".snippet-output") ??
    snippet.appendChild(Object.assign(document.createElement("div"), { className: "snippet-output" }));

  const original = { code: code.innerHTML, output: output.innerHTML };
  const keep = () => draft(`probkit-edit ${location.pathname} ${code.textContent}`);
  let saved = keep();
  let editor;

  // The <code> stays in the page, hidden, and always holds the current text: the copy button reads it.
  function onChange(value) {
    code.textContent = value;
    saved.write(value);
    if (!job.running) job.say(HINT);
  }

  async function open(value) {
    let openEditor;
    try {
      ({ openEditor } = await import("./editor.js"));
    } catch {
      return job.say("The editor could not be downloaded. Check your connection, then reload the page.");
    }
    editor ??= openEditor(snippet.querySelector(".highlight"), value, {
      onChange,
      onRun: execute,
      onLeave: () => run.focus(),
    });
    code.textContent = editor.value;
    snippet.classList.add("editing");
    reset.disabled = false;
    return editor;
  }

  async function execute() {
    reset.disabled = false;
    // A run that lasts shows its text as it comes. A quick one goes straight from old output to new.
    const printed = document.createElement("pre");
    let slow;
    const onOutput = (text) => {
      printed.append(text);
      slow ??= setTimeout(() => output.replaceChildren(printed), SLOW);
    };
    try {
      const result = await job.start(["run", code.textContent], onOutput);
      if (result) {
        output.innerHTML = result.html;
        job.say(result.status);
      } else if (!job.running && !reset.disabled) {
        output.replaceChildren(...(slow ? [printed] : []));
      }
    } catch (error) {
      job.say(error.message);
    } finally {
      clearTimeout(slow);
    }
  }

  function restore() {
    job.stop();
    job.say("");
    saved.clear();
    editor?.remove();
    editor = undefined;
    snippet.classList.remove("editing");
    code.innerHTML = original.code;
    output.innerHTML = original.output;
    reset.disabled = true;
  }

  edit.addEventListener("click", async () => {
    if (!(await open(code.textContent.trimEnd()))) return;
    editor.textarea.focus();
    if (!job.running) job.say(HINT);
    warmUp();
  });
  run.addEventListener("click", () => (job.running ? job.stop() : execute()));
  reset.addEventListener("click", () => (restore(), edit.focus()));

  const earlier = saved.read();
  if (earlier !== null) {
    output.replaceChildren();
    job.say("Your edit was kept.");
    open(earlier);
  }

  return (html) => {
    original.code = html;
    restore();
    saved = keep();
  };
}
