"""Which of an author's files go with what is held back."""

import pytest

from sitekit.publish import withheld
from sitekit.publish.release import Release


def test_whatever_held_work_names_resembles_or_can_reach_is_doubtful():
    plan = Release(held=("course/exam.md", "labs/polls.ipynb"), unsolved=("course/cards.md",))
    pages = {
        "course/exam.md": "![](../images/big-logo.png) [a](my%20notes.pdf)",
        "course/cards.md": "??? solution\n    ![][a]\n\n[a]: answer.png",
        "course/dice.md": "![](die.png)",
    }
    safe = ["images/logo.png", "course/die.png", "example.pdf", "CNAME"]
    doubtful = [
        "images/big-logo.png",
        "course/my notes.pdf",
        "course/answer.png",
        "data/a.csv",
        "modules/b.py",
    ]
    doubtful += ["labs/beside.txt", "files/Exam-slides.pdf", "course/cards_files/1.png"]
    assert withheld.doubtful(plan, pages, safe + doubtful) == set(doubtful)


def test_with_nothing_held_back_only_backups_and_the_files_of_comments_are_doubtful():
    pages = {"course/a.md": "![](shown.png) <!-- one\n![](draft.png) -->"}
    safe = ["course/shown.png", "course/a.pdf", "data/spare.csv", "CNAME"]
    doubtful = ["course/draft.png", "course/a.md~", "course/#a.md#", "course/a.BAK", "labs/b.ipynb.orig"]
    assert withheld.doubtful(Release(), pages, safe + doubtful) == set(doubtful)


@pytest.mark.parametrize(
    ("html", "is_link"),
    [
        ('<a href="../../my%20file.png#page=2">a</a>', True),
        ("<img src='../../my file.png?v=1'>", True),
        ("<video poster=../../my%20file.png>", True),
        ('<img srcset="a.png 1x, ../../my%20file.png 2x">', True),
        ('<p style="background: url(../../my%20file.png)">', True),
        ('<script>fetch("../../my file.png")</script>', True),
        ('<p>The key, "../../my file.png", comes later.</p>', False),
        ('<a href="https://example.org/my%20file.png">a</a>', False),
    ],
)
def test_only_a_link_counts_as_a_use(html, is_link):
    assert ("my file.png" in withheld.links_in(withheld.tags(html), "course/a/")) == is_link


def test_a_published_file_keeps_what_it_links_to_and_a_withheld_one_does_not():
    texts = {
        "wheel/index.html": '<script src="wheel.js"></script>',
        "wheel/wheel.js": "fetch('../data/wheel.json')",
        "exam.html": '<img src="data/key.png">',
    }
    doubts = {*texts, "data/wheel.json", "data/key.png"}
    linked = withheld.links_in('<iframe src="../wheel/">', "about/")
    assert withheld.unused(doubts, linked, texts) == {"exam.html", "data/key.png"}
