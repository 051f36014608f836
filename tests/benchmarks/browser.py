"""Time Python in the page: `python -m tests.benchmarks.browser`, after `make site`. Needs Chromium."""

import functools
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from statistics import median

from playwright.sync_api import sync_playwright

from sitekit import ROOT

TARGET = 200  # milliseconds, for any run after the first

MEASURE = """async (pages) => {
    const { ask } = await import("./scripts/runner/python.js");
    const options = { signal: new AbortController().signal, onStatus() {}, onOutput() {} };
    const time = async (code) => {
        const start = performance.now();
        await ask(["run", code], options);
        return performance.now() - start;
    };
    const cold = await time("import probkit");
    const runs = [];
    for (const [name, html] of pages) {
        const page = new DOMParser().parseFromString(html, "text/html");
        const codes = page.querySelectorAll(".snippet:has([data-action=run]) .highlight code");
        for (const [i, code] of codes.entries()) {
            const laps = [];
            while (laps.length < 3) laps.push(await time(code.textContent));
            runs.push([`${name}, snippet ${i + 1}`, laps]);
        }
    }
    return [cold, runs];
}"""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


def main():
    site = ROOT / "site"
    pages = [[path.parent.name, path.read_text("utf-8")] for path in sorted(site.glob("course/*/index.html"))]
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        cold, runs = page.evaluate(MEASURE, pages)
    times = sorted(((median(laps), name) for name, laps in runs), reverse=True)
    print(f"First run, with the download from this machine: {cold / 1000:.1f} s")
    print(f"Later runs of {len(times)} snippets: median {median(time for time, _ in times):.0f} ms")
    print(f"Over {TARGET} ms: {sum(time > TARGET for time, _ in times)}. The slowest:")
    for time, name in times[:8]:
        print(f"  {time:6.0f} ms  {name}")


if __name__ == "__main__":
    main()
