"""Compute a page: run its snippets and fill in its inline values, from top to bottom."""

import functools
import re
from typing import NamedTuple

from sitekit import snippets, values
from sitekit.cache import remember
from sitekit.source import INLINE, Block, PageError, at_line, split

RUN = ("python", "figure")  # the fences that run
FILLED = (None, "quiz")  # the blocks that may hold inline values


class Result(NamedTuple):
    """What a snippet prints, what the page shows for that, and the names that it defines."""

    text: str
    html: str
    names: list[str]


class Scope:
    """The names that a page's snippets have defined so far.

    No snippet sees another's names, so its result depends on its code alone, and a value depends only on
    the snippets whose names it mentions. After an edit, nothing else runs again.
    """

    def __init__(self) -> None:
        self.defined_by: dict[str, str] = {}
        self.execute = functools.cache(snippets.run)

    def run(self, block: Block) -> Result:
        def result() -> Result:
            output, names = self.execute(block.text)
            return Result(output.text(), output.html(), list(names))

        try:
            found = remember(["snippet", block.text], result)
        except PageError as error:
            raise PageError(error.problem, block.line + error.line - 1) from error
        self.defined_by |= dict.fromkeys(found.names, block.text)
        return found

    def value(self, source: str) -> str:
        needs = {
            name: self.defined_by[name] for name in re.findall(r"\w+", source) if name in self.defined_by
        }

        def text() -> str:
            return values.show(source, {name: self.execute(code)[1][name] for name, code in needs.items()})

        return remember(["value", source, needs], text)

    def fill(self, block: Block) -> Block:
        def replace(match: re.Match[str]) -> str:
            def escaped(inner: re.Match[str]) -> str:
                with at_line(block.line_at(match.start() + inner.start())):
                    return (values.in_prose if match["value"] else values.in_math)(self.value(inner[1]))

            may_hold_values = match["value"] or match["math"] or match["display"]
            return re.sub(r"`= ([^`]+)`", escaped, match[0]) if may_hold_values else match[0]

        return block._replace(text=INLINE.sub(replace, block.text))


def compute(markdown: str) -> list[tuple[Block, Result | None]]:
    """A page's blocks with their values filled in, each snippet beside its result."""
    scope = Scope()
    return [
        (
            scope.fill(block) if block.language in FILLED else block,
            scope.run(block) if block.language in RUN else None,
        )
        for block in split(markdown)
    ]


def fill(markdown: str) -> list[Block]:
    """A page's blocks, with the inline values in its prose and quizzes filled in."""
    return [block for block, _ in compute(markdown)]
