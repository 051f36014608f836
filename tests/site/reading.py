"""What the tests of reading share: a visit that notes everything a page does."""

import contextlib
from dataclasses import dataclass, field

from playwright.sync_api import Page

from tests.servers import SLOWLY, Throttled

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True}

WATCH_SHIFTS = """
window.shifts = [];
new PerformanceObserver((list) => {
  for (const { value, sources } of list.getEntries())
    shifts.push({ value, moved: sources.map(({ node }) => node?.outerHTML?.slice(0, 80) ?? node?.data) });
}).observe({ type: "layout-shift", buffered: true });
"""

FIRST_PAINT = """new Promise((done, fail) => {
  new PerformanceObserver(() => done()).observe({ type: "paint", buffered: true });
  setTimeout(fail, 100_000, "the page was never drawn");
})"""

SHIFTS_UNTIL_READY = """async () => {
  const searchable = () => document.querySelector(".md-search-result__meta").textContent.includes("Type");
  for (let turn = 0; !searchable() || document.querySelector(".explorable > fieldset:disabled"); turn++) {
    if (turn > 3000) throw new Error("search or an explorable did not start");
    await new Promise((resume) => setTimeout(resume, 20));
  }
  const figures = [...document.images].filter((image) => image.checkVisibility());
  await Promise.all(figures.map((image) => Object.assign(image, { loading: "eager" }).decode()));
  await document.fonts.ready;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return shifts;
}"""


@dataclass
class Visit:
    tab: Page
    requests: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    shifts: list[dict] = field(default_factory=list)


class Visitor:
    """One tab for many visits. Each is a first one, on a slow connection."""

    def __init__(self, context):
        self.visit = Visit(tab := context.new_page())
        context.on("request", lambda request: self.visit.requests.append(request.url))
        context.on("response", lambda reply: reply.status < 400 or self.visit.errors.append(reply.url))
        tab.on("console", lambda line: line.type != "error" or self.visit.errors.append(line.text))
        tab.on("pageerror", lambda error: self.visit.errors.append(str(error)))
        tab.set_default_timeout(120_000)  # the book is slow to load on a busy machine
        tab.add_init_script(WATCH_SHIFTS)
        context.set_extra_http_headers({SLOWLY: "yes"})

    def go(self, url):
        """A visit that lasts until search is ready and every figure is there."""
        self.visit = Visit(tab := self.visit.tab)
        Throttled.painted.clear()
        tab.goto(url, wait_until="commit")
        tab.evaluate(FIRST_PAINT)
        Throttled.painted.set()
        tab.wait_for_load_state()
        self.visit.shifts = tab.evaluate(SHIFTS_UNTIL_READY)
        return self.visit


@contextlib.contextmanager
def visiting(browser, url, **device):
    with browser.new_context(**device) as context:
        yield Visitor(context).go(url)


def open_solutions(tab):
    tab.evaluate("""async () => {
      for (const details of document.querySelectorAll("article details")) details.open = true;
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    }""")
