"""Working a snippet's buttons as a reader does."""

from playwright.sync_api import expect

PATIENCE = 120_000  # milliseconds; starting Python on a busy machine is slow
FINISHED = "Done|Ended|cut|could not|unexpectedly"


def open_calculator(page, url):
    """Its script has arrived once the Python holds the site's address."""
    page.goto(url + "calculator/")
    expect(page.locator(".calculator code")).to_contain_text(url, timeout=PATIENCE)


class Snippet:
    def __init__(self, element):
        self.element = element
        self.editor = element.locator("textarea")
        self.status = element.locator(".run-status")
        self.output = element.locator(".snippet-output")

    @classmethod
    def first_on(cls, page, url):
        page.goto(url)
        return cls(page.locator(".snippet:has([data-action=run]):visible").first)

    def press(self, name):
        self.element.get_by_role("button", name=name, exact=True).click()

    def edit(self, code):
        self.press("Edit")
        self.editor.fill(code)

    def finish(self):
        """Playwright's `expect` would look only twice a second."""
        ended, status = f"status => /{FINISHED}/.test(status.textContent)", self.status.element_handle()
        self.element.page.wait_for_function(ended, arg=status, polling=20, timeout=PATIENCE)
        return self.output.inner_text().strip()

    def run(self, code=None):
        """Run the snippet, or other code in its place, and return the text of the output."""
        if code is not None:
            self.edit(code)
        self.press("Run")
        return self.finish()
