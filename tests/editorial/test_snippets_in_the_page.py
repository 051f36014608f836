"""The course's snippets, run by the Python of the page, where numpy's integers have 32 bits."""


def test_every_runnable_snippet_prints_what_the_build_showed(page, site, site_url):
    page.goto(site_url)
    pages = [path.read_text("utf-8") for path in sorted(site.rglob("index.html"))]
    pages = [html for html in pages if 'data-action="run"' in html]
    results = page.evaluate(
        """async (pages) => {
            const { ask } = await import("./scripts/site.js");
            const options = { signal: new AbortController().signal, onStatus() {}, onOutput() {} };
            const parse = (html) => new DOMParser().parseFromString(html, "text/html").body;
            const results = [];
            for (const page of pages) {
                for (const snippet of parse(page).querySelectorAll(".snippet:has([data-action=run])")) {
                    if (snippet.closest(".calculator")) continue;
                    const code = snippet.querySelector("code").textContent;
                    const { html } = await ask(["run", code], options);
                    const built = snippet.querySelector(".snippet-output")?.innerHTML ?? "";
                    results.push({ code, built, ran: parse(html).innerHTML });
                }
            }
            return results;
        }""",
        pages,
    )
    assert len(results) == sum(
        html.count('data-action="run"') for html in pages if "calculator-ask" not in html
    )
    assert [result for result in results if result["ran"] != result["built"]] == []
