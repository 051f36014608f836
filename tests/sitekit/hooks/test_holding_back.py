"""What is held back is nowhere in the site."""

import gzip

import pytest

from sitekit.base.markup import parse

SETTING = """
extra:
  hold_back:
    pages: [course/shop.md]
    solutions: [evidence, labs/lab.ipynb]
"""
SHARED = ["logo.svg", "rule.svg", "schedule.svg", "quiz.svg"]  # by the held-back chapter and the rest


def found(site, text):
    """The files of a site whose names or contents have this text."""

    def content(path):
        return gzip.decompress(path.read_bytes()) if path.suffix == ".pack" else path.read_bytes()

    paths = [p for p in site.rglob("*") if p.is_file() and p.stem not in ("pyodide", "numpy")]
    return [
        path for path in paths if text in path.relative_to(site).as_posix() or text.encode() in content(path)
    ]


@pytest.fixture(scope="module")
def early(sample, tmp_path_factory):
    """The sample course with its last chapter moved to the front, and held back."""
    course = sample.copy(tmp_path_factory.mktemp("early"))
    course.replace("mkdocs.yml", "  - Data:\n      - course/shop.md\n", "")
    course.replace("mkdocs.yml", "  - Tables:", "  - Data:\n      - course/shop.md\n  - Tables:")
    course.append("mkdocs.yml", SETTING)
    course.write("docs/course/evidence.md~", (course.folder / "docs/course/evidence.md").read_text("utf-8"))
    course.write("docs/labs/key.txt", "unreleased key")
    course.write_lab("open('key.txt')", path="docs/labs/.ipynb_checkpoints/lab-checkpoint.ipynb")
    for week, page in ("1", "tables"), ("9", "shop"):
        course.write(f"docs/data/week{week}.csv", f"marks of week {week}")
        course.append(
            f"docs/course/{page}.md", f"\n```python\nopen('data/week' + '{week}.csv').close()\n```\n"
        )
    course.write("docs/data/private.csv", "excluded marks")
    course.append("docs/about.md", "\nThere is no `data/private.csv`.\n")
    course.replace("course.yml", "  /overrides/\n", "  /overrides/\n  private.csv\n")
    for module in "__init__", "early", "late":
        course.write(f"docs/modules/weeks/{module}.py", f"# the {module} week")
    course.append(
        "docs/course/tables.md", "\nLearn from the ledger.\n\n```python\nfrom weeks import early\n```\n"
    )
    for name in SHARED:
        course.write(f"docs/images/{name}", '<svg xmlns="http://www.w3.org/2000/svg"/>')
        course.append("docs/course/shop.md", f"\n![](../images/{name})\n")
    course.write("docs/overrides/partials/logo.html", """<img src="{{ 'images/logo.svg' | url }}" alt="">""")
    course.append("docs/styles/theme.css", "hr { background: url(../images/rule.svg) }")
    course.replace("mkdocs.yml", "- about.md", "- about.md\n      - Schedule: images/schedule.svg")
    quiz = "text: See ![it](../images/quiz.svg)\ntable: xy\nask: P(+x)"
    course.append(
        "docs/course/tables.md", f"\n```quiz\n{quiz}\n```\n\n[Part a](evidence.md#part-a) is late.\n"
    )
    course.replace("docs/course/evidence.md", "    Keep the", "    ### Part a\n\n    Keep the")
    course.build()
    return course


@pytest.mark.parametrize(
    "text",
    [
        *("marmalade", "course/shop", "Days in the books", "shelf.svg", "weekend,many", "ledger.py"),
        *("Keep the chilly rows", "Rescaled", "Two chilly bars", "The hidden product"),
    ],
)
def test_it_is_in_the_whole_site_but_not_in_the_early_one(sample_site, early, text):
    assert found(sample_site, text) != []
    assert found(early.site, text) == []


@pytest.mark.parametrize(
    "text", ["evidence.md~", "unreleased key", "marks of week 9", "excluded marks", "the late week"]
)
def test_no_backup_checkpoint_or_computed_name_lets_a_file_out(early, text):
    assert found(early.site, text) == []


def test_a_file_that_a_published_snippet_reads_is_there_whatever_it_is_called(early):
    assert sorted(path.name for path in found(early.site, "marks of week 1")) == ["own.pack", "week1.csv"]


def test_what_the_theme_the_menu_a_quiz_or_a_snippet_needs_stays(early):
    assert [name for name in SHARED if not (early.site / "images" / name).exists()] == []
    assert sorted(path.name for path in found(early.site, "the early week")) == ["early.py", "own.pack"]
    assert 'src="../../images/quiz.svg"' in early.read("course/tables/index.html")
    assert "<p>Part a is late.</p>" in early.read("course/tables/index.html")


def test_a_solution_takes_its_figure_along(sample_site, early):
    figures = [len(list(site.glob("assets/figures/*"))) for site in (sample_site, early.site)]
    assert figures[0] - figures[1] == 2  # one for each theme


def test_a_quiz_without_its_solution_has_no_answer_anywhere(sample, early):
    for path in ("course/evidence/index.html", "course/evidence/evidence.ipynb", "print/index.html"):
        assert "0.3333" in sample.read(path)
        assert "0.3333" not in early.read(path)
        assert "Use the table of" in early.read(path)
    assert "data-marking" in early.read("course/tables/index.html")


def test_the_rest_of_the_page_still_sees_what_a_solution_defined(early):
    for path in ("index.html", "evidence.ipynb"):
        assert "has probability 0.6." in early.read(f"course/evidence/{path}")
        assert "has not been released yet" in early.read(f"course/evidence/{path}")


def test_links_have_the_new_numbers_and_those_to_a_held_chapter_are_text(early):
    page = parse(early.read("course/evidence/index.html")).css_first("article")
    assert page.css_first(".pk-label").text() == "Chapter 3"
    assert 'from <a href="../tables/#pictures">chapter 2</a>' in page.html
    assert 'of <a href="../tables/">chapter 2</a>, not that of chapter 1.' in page.html
    assert "of chapter 2, not that of chapter 1." in early.read("course/evidence/evidence.ipynb")
    assert "chapter 2" in early.read("labs/lab/lab.ipynb")
    assert "happened. Chapter 1</p>" in early.read("glossary/index.html")
    assert [item.text()[0] for item in parse(early.read("index.html")).css(".pk-map li")] == ["2", "3"]
