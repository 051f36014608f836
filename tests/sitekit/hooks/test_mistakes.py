"""Whole builds of the sample course: a mistake fails the build, and is named by page and line."""

import json
import re

import pytest

PAGE = "---\ndescription: Front matter takes lines too.\n---\n# Home\n\n"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("```python\nimport os; os._exit(0)\n```", "index.md:7: the snippet raised SystemExit"),
        ("\n$\\frac{1}$", "index.md:7: bad formula"),
    ],
)
def test_a_mistake_fails_even_a_quiet_build(course, mistake, message):
    course.write("docs/index.md", PAGE + mistake)
    result = course.mkdocs("build", "-q")
    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_every_line_with_a_dead_link_is_listed(course):
    links = [
        "[a](gone.md)",
        "[b](long-gone.md)",
        "[c](gone.md)",
        "[d](labs/lab.ipynb#gone)",
        '<img src="gone.png">',
    ]
    course.write("docs/index.md", PAGE + "\n".join([*links, "<!-- [e](gone.md) -->"]))
    result = course.mkdocs("build", "-q")
    assert result.returncode != 0
    assert sorted(
        re.findall(r"index.md:(\d+): dead link to (\S+)", result.stderr), key=lambda f: int(f[0])
    ) == [
        ("6", "gone.md"),
        ("7", "long-gone.md"),
        ("8", "gone.md"),
        ("9", "labs/lab/#gone"),
        ("10", "gone.png"),
    ]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import matplotlib.pyplot as plt\nplt.plot([1, 2]);", "no alt text"),
        ("# $\\oops$", "bad formula"),
    ],
)
def test_a_mistake_in_a_lab_is_named_by_its_line_in_the_file(course, mistake, message):
    course.write_lab("# Lab", mistake)
    result = course.mkdocs("build", "-q")
    assert result.returncode != 0
    assert message in result.stderr
    line = int(re.search(r"lab.ipynb:(\d+): ", result.stderr)[1])
    blamed = (course.folder / "docs/labs/lab.ipynb").read_text().splitlines()[line - 1]
    assert json.loads(blamed.strip(" ,")) in mistake


def test_a_lab_that_is_not_json_is_named_by_its_line(course):
    course.write("docs/labs/lab.ipynb", '{\n "cells": [\n<<<<<<< HEAD\n')
    result = course.mkdocs("build", "-q")
    assert result.returncode != 0
    assert "lab.ipynb:3: the notebook is not valid JSON" in result.stderr
    assert "Traceback" not in result.stderr
