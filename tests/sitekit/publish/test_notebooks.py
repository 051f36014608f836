import base64

import nbformat
import pytest
from markdown_it import MarkdownIt

from sitekit import ROOT
from sitekit.base.markup import parse
from sitekit.publish import notebooks

SITE = "https://example.org/course-site/"
DOLLAR = "<span>&#36;</span>"


def cells_of(markdown, site=SITE):
    notebook = nbformat.reads(
        notebooks.notebook(notebooks.chapter_cells(markdown, "course/events.md", site)), 4
    )
    nbformat.validate(notebook)
    return [(cell.cell_type, cell.source) for cell in notebook.cells]


def test_snippets_become_cells_and_values_are_filled_in():
    page = "# Title\n\n```python\nx = 2 / 8\n```\n\nSo $x = `= x`$.\n\n"
    page += "## Next { #next }\n\n```text\na\n\n\nb\n```"
    assert cells_of(page) == [
        ("markdown", "# Title"),
        ("code", "x = 2 / 8"),
        ("markdown", "So $x = 0.25$."),
        ("markdown", "## Next \n\n```text\na\n\n\nb\n```"),
    ]


def test_an_admonition_becomes_a_quotation_with_its_formula_on_one_line():
    page = '!!! warning "The mistake"\n\n    One.\n\n    $$\n    a\n    = b\n    $$\n\nAfter.'
    assert cells_of(page) == [("markdown", "> **The mistake**\n>\n> One.\n>\n> $$ a = b $$\n\nAfter.")]


@pytest.mark.parametrize(("lead", "margin"), [("1. Why?\n\n", "    "), ("> Why?\n>\n", "> ")])
def test_a_solution_folds_inside_a_list_or_a_quotation(lead, margin):
    lines = ["??? solution", "    One.", "", "    Two.", "", "After."]
    cells = notebooks.chapter_cells(lead + "\n".join(margin + line for line in lines), "course/a.md", "")
    shown = parse(MarkdownIt().render(cells[0].source)).css_first("li, blockquote")
    assert shown.css_first("details").text(separator=" ").split() == ["Solution", "One.", "Two."]
    assert shown.css("p")[-1].text() == "After."


def test_a_solution_stays_folded_around_its_code():
    page = '??? solution "Why"\n    Before.\n\n    ```python\n    print(1)\n    ```\n\n    After.'
    assert cells_of(page) == [
        ("markdown", "<details><summary>Why</summary>\n\nBefore.\n\n</details>"),
        ("code", "# Why: open this cell to see the code.\nprint(1)"),
        ("markdown", "<details><summary>Why, continued</summary>\n\nAfter.\n\n</details>"),
    ]
    assert notebooks.chapter_cells(page, "course/a.md", "")[1].folded


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("[a](marginals.md#recap)", f"[a]({SITE}course/marginals/#recap)"),
        ("[a](#recap)", f"[a]({SITE}course/events/#recap)"),
        ("[a](../labs/ufo.ipynb){ .pk-button }", f"[a]({SITE}labs/ufo/)"),
        ("[a](../index.md)", f"[a]({SITE})"),
        ("[a](https://example.com/b.md)", "[a](https://example.com/b.md)"),
        ('<a href="../data/a.csv">a</a>', f'<a href="{SITE}data/a.csv">a</a>'),
        ("[`f` and $x$](marginals.md)", f"[`f` and $x$]({SITE}course/marginals/)"),
        ("[a][m] [b]\n\n[m]: marginals.md", f"[a]({SITE}course/marginals/) [b]"),
        ("![a](b.png)", f"![a]({SITE}course/b.png)"),
        ("![a](<my b.png>)", f"![a]({SITE}course/my%20b.png)"),
        ('[a](b (1).pdf "c")', f'[a]({SITE}course/b%20%281%29.pdf "c")'),
        ('<img src="my b.png">', f'<img src="{SITE}course/my%20b.png">'),
        ("[a](b.png) (c) (see d.png)", f"[a]({SITE}course/b.png) (c) (see d.png)"),
        ("`f[0](x)` costs \\$5 or \\$6", f"`f[0](x)` costs {DOLLAR}5 or {DOLLAR}6"),
        ("$5 or $6", f"{DOLLAR}5 or {DOLLAR}6"),
        ("`= '$5'` and $x = \\$6$, `$7`", f"{DOLLAR}5 and $x = \\$6$, `$7`"),
        ("[a](https://example.com/$5)", "[a](https://example.com/$5)"),
    ],
)
def test_links_and_dollars(source, shown):
    assert cells_of(source) == [("markdown", shown)]


def test_quizzes_and_explorables_read_without_the_site():
    page = "```quiz\ntable: xy\nask: P(+x | +y)\n```\n```explorable\njoint\n```"
    (_, quiz), (_, explorable) = cells_of(page)
    question, solution = quiz.split("<details>")
    assert "+x | +y" in question and "0.3333" not in question and "0.3333" in solution
    assert f"({SITE}course/events/)" in explorable


@pytest.mark.parametrize("site", [None, "http://127.0.0.1:8000/", "http://localhost/a/", "http://[::1]:80/"])
def test_with_no_public_address_links_are_text_and_pictures_are_carried(site):
    page = '[a](marginals.md){ .b } [b](#c) <a href="d.csv">c</a> [d](https://example.com) '
    page += "[![e](../images/favicon.svg)](../index.md)\n\n```explorable\njoint\n```"
    picture = base64.b64encode((ROOT / "docs/images/favicon.svg").read_bytes()).decode()
    ((_, shown),) = cells_of(page, notebooks.public(site))
    assert shown == (
        f"a b c [d](https://example.com) ![e](data:image/svg+xml;base64,{picture})\n\n"
        "*The course site has an interactive figure here.*"
    )


def test_a_quiz_has_no_dollar_but_those_of_its_formulas():
    page = "```quiz\ntext: Pay \\$1 or \\$2 for $x$.\n"
    page += "table: |\n  Cost P\n  US$ 0.25\n  A$ 0.75\nask: P(Cost)\n```"
    ((_, quiz),) = cells_of(page)
    assert f"Pay {DOLLAR}1 or {DOLLAR}2 for $x$." in quiz and quiz.count("$") == 2


def test_a_quizs_graph_is_a_picture_since_jupyter_removes_svg():
    ((_, quiz),) = cells_of("```quiz\ntable: sprinkler\nshow: graph\nask: S ⊥ R | C\n```")
    assert "<svg" not in quiz and '<img alt="Arrows: C → S' in quiz
