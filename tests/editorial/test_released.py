"""Students hold links to these problems, and progress under these keys. Only ever add to released.tsv."""

from pathlib import Path

import pytest

from sitekit.problems.problem import digest
from tests.quizzes import dealt, posed

# Each line is a chapter or a link, the key, and each field's name with its right answer.
RELEASED = [line.split("\t") for line in Path(__file__).with_name("released.tsv").read_text().splitlines()]
CHAPTERS = sorted({place for place, *_ in RELEASED if not place.startswith("#")})
SKILLS = sorted({place[1:].rpartition("-")[0] for place, *_ in RELEASED if place.startswith("#")})


def line(place, problem):
    fields = [digest(choice.text) for choice in problem.choices if choice.right]
    for values, answer in problem.answers:
        name = ", ".join(f"{v}={value}" for v, value in zip(problem.columns, values))
        fields.append(f"{name or 'answer'}: {answer:.6g}")
    return [place, problem.key, *sorted(fields)]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_released_quiz_keeps_its_key_and_fields(chapter):
    today = [line(chapter, problem) for problem in posed(chapter)]
    assert [old for old in RELEASED if old[0] == chapter and old not in today] == []


@pytest.mark.parametrize("skill", SKILLS)
def test_a_released_link_opens_the_same_problem(skill):
    released = [old for old in RELEASED if old[0].rpartition("-")[0] == f"#{skill}"]
    today = [line(f"#{skill}-{number}", problem) for number, problem in enumerate(dealt(skill), 1)]
    assert today[: len(released)] == released
