"""Practice problems: so many for each skill, and the same ones in every build."""

import json
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from sitekit.cache import cached
from sitekit.quiz.markup import as_html
from sitekit.quiz.problem import Problem

from .skills import SKILLS
from .stories import Scene, stories

__all__ = ["SKILLS", "problem_set", "problems"]

PER_SKILL = 50


class ProblemSet(NamedTuple):
    keys: list[str]
    json: str  # a list of the problems' HTML, which the page fetches


def is_telling(problem: Problem) -> bool:
    """Can every slip be told from the right answer, even when that is rounded to two decimals?"""
    return all(
        any(abs(value - answer) > 0.0051 for value, (_, answer) in zip(slip.values, problem.answers))
        for slip in problem.slips
    )


def problems(skill: str) -> Iterator[Problem]:
    """Each problem has a seed of its own, so adding more changes none that a link already names."""
    order = Random(skill).sample(stories(), len(stories()))
    seen: set[str] = set()
    for number in range(PER_SKILL):
        scenes = (Scene(order[number % len(order)], Random(f"{skill} {number} {i}")) for i in count())
        drawn = (SKILLS[skill][1](scene, number) for scene in scenes)
        problem = next(problem for problem in drawn if problem.key not in seen and is_telling(problem))
        seen.add(problem.key)
        yield problem


@cached
def problem_set(skill: str) -> ProblemSet:
    made = list(problems(skill))
    return ProblemSet([problem.key for problem in made], json.dumps([as_html(problem) for problem in made]))
