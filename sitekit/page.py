"""Compute a page: run its snippets and fill in its inline values, from top to bottom."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from sitekit import snippets, values
from sitekit.cache import remember
from sitekit.source import INLINE, Block, PageError, at_line, split

RUN = ("python", "figure")  # the fences that run
FILLED = (None, "quiz")  # the blocks that may hold inline values


class Result(NamedTuple):
    """What a snippet or an inline value shows."""

    text: str
    html: str = ""


def substitute(block: Block, value: Callable[[str, int], str]) -> Block:
    """Replace each inline value by `value(its source, its line)`."""

    def replace(match: re.Match[str]) -> str:
        def text(inner: re.Match[str]) -> str:
            return value(inner[1], block.line_at(match.start() + inner.start()))

        if not (match["value"] or match["math"] or match["display"]):
            return match[0]
        escape = values.in_prose if match["value"] else values.in_math
        return re.sub(r"`= ([^`]+)`", lambda inner: escape(text(inner)), match[0])

    return block._replace(text=INLINE.sub(replace, block.text))


class Step(NamedTuple):
    """Code that a page runs."""

    is_snippet: bool
    code: str
    line: int


def steps_of(blocks: list[Block]) -> list[Step]:
    steps = []

    def note(source: str, line: int) -> str:
        steps.append(Step(False, source, line))
        return ""

    for block in blocks:
        if block.language in RUN:
            steps.append(Step(True, block.text, block.line))
        elif block.language in FILLED:
            substitute(block, note)
    return steps


def execute(steps: list[Step]) -> list[Result]:
    """Run each step. A snippet sees no other's names; a value sees those of all the snippets above it."""
    results = []
    names: dict[str, Any] = {}
    for is_snippet, code, line in steps:
        if is_snippet:
            try:
                output, defined = snippets.run(code)
            except PageError as error:
                raise PageError(error.problem, line + error.line - 1) from error
            names |= defined
            results.append(Result(output.text(), output.html()))
        else:
            with at_line(line):
                results.append(Result(values.show(code, names)))
    return results


def compute(markdown: str) -> list[tuple[Block, Result | None]]:
    """A page's blocks with their values filled in, each snippet beside its result."""
    blocks = split(markdown)
    steps = steps_of(blocks)
    # The key leaves out the prose and the line numbers, so that rewording a page runs nothing.
    key = ["steps", [(step.is_snippet, step.code) for step in steps]]
    results = iter(remember(key, lambda: execute(steps)))
    return [
        (
            substitute(block, lambda *_: next(results).text) if block.language in FILLED else block,
            next(results) if block.language in RUN else None,
        )
        for block in blocks
    ]


def fill(markdown: str) -> list[Block]:
    """A page's blocks, with the inline values in its prose and quizzes filled in."""
    return [block for block, _ in compute(markdown)]
