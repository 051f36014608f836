"""What the tests of quizzes share: a course's quizzes, the practice problems, and the grader."""

import contextlib
import functools
import json
import subprocess

from sitekit import ROOT
from sitekit.compute.page import fill
from sitekit.problems.practice import deal
from sitekit.problems.practice.skills import SKILLS
from sitekit.problems.quiz.fence import read

CHAPTERS = sorted(path.stem for path in (ROOT / "docs" / "course").glob("*.md"))
GRADER = f"""
import {{ createInterface }} from "node:readline";
import {{ grade }} from "{(ROOT / "docs/scripts/quiz/grade.js").as_uri()}";
for await (const line of createInterface(process.stdin))
  console.log(JSON.stringify(grade(...JSON.parse(line))));
"""


@functools.cache
def sources(chapter, course="docs"):
    markdown = (ROOT / course / "course" / f"{chapter}.md").read_text("utf-8")
    return [block.text for block in fill(markdown) if block.language == "quiz"]


@functools.cache
def posed(chapter):
    return [read(source) for source in sources(chapter)]


@functools.cache
def dealt(skill):
    return list(deal.problems(skill))


def every_problem():
    """The quizzes of all the chapters, then the practice problems."""
    quizzes = [problem for chapter in CHAPTERS for problem in posed(chapter)]
    return quizzes + [problem for skill in SKILLS for problem in dealt(skill)]


@contextlib.contextmanager
def grader():
    """A function from typed cells and a marking to each cell's verdict and mark, and the slips named."""
    command = ["node", "--input-type=module", "--eval", GRADER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as node:

        def call(typed, marks):
            print(json.dumps([typed, marks]), file=node.stdin, flush=True)
            result = json.loads(node.stdout.readline())
            cells = result["cells"]
            return [c["verdict"] for c in cells], [c["right"] for c in cells], result["slips"]

        yield call
