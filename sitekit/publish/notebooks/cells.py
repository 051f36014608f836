"""Cut a page into cells."""

import textwrap
from typing import NamedTuple

from sitekit.base.source import ASIDE, Block


class Cell(NamedTuple):
    kind: str  # "markdown" or "code"
    source: str
    folded: bool = False


class Aside(NamedTuple):
    """An admonition, which becomes a quotation, or a collapsed one, which becomes <details>."""

    title: str
    collapsed: bool
    body: str  # what its lines start with in the source
    margin: str  # the part of that which comes from a list or a quotation around it


class Cells:
    """Collects cells. Jupyter nests nothing, so a code cell interrupts the asides that it stands in."""

    def __init__(self) -> None:
        self.cells: list[Cell] = []
        self.lines: list[str] = []
        self.asides: list[Aside] = []  # those that the source is inside
        self.opened = 0  # how many of them the current Markdown cell has opened

    def emit(self, *texts: str) -> None:
        """Add text, quoted as deeply as it should be. An empty one ends a paragraph."""
        quotes = "".join(aside.margin + "> " * (not aside.collapsed) for aside in self.asides[: self.opened])
        for text in texts:
            if text or (self.lines and self.lines[-1].strip("> ")):
                self.lines += [quotes + line if line else quotes.rstrip() for line in text.split("\n")]

    def open(self) -> None:
        for position, aside in enumerate(self.asides[self.opened :], self.opened):
            self.emit(aside.margin.rstrip())
            self.opened += 1
            title = aside.title
            self.emit(
                f"<details><summary>{title}</summary>" if aside.collapsed else title and f"**{title}**", ""
            )
            self.asides[position] = aside._replace(
                title=title and title.removesuffix(", continued") + ", continued"
            )

    def close(self, depth: int) -> None:
        while self.opened > depth:
            if self.asides[self.opened - 1].collapsed:
                self.emit("", "</details>")
            elif not self.lines[-1].strip("> "):
                self.lines.pop()
            self.opened -= 1
            self.emit(self.asides[self.opened].margin.rstrip())

    def end_cell(self) -> None:
        self.close(0)
        if self.lines:
            self.cells.append(Cell("markdown", "\n".join(self.lines).strip("\n")))
        self.lines = []
        self.asides = [aside._replace(margin="") for aside in self.asides]

    def enter(self, line: str) -> str:
        """Leave the asides that a line is not indented under, and return it without their indentation."""
        depth = sum(line.startswith(aside.body) for aside in self.asides)
        self.close(depth)
        del self.asides[depth:]
        return line.removeprefix(self.asides[-1].body) if depth else line

    def prose(self, text: str) -> None:
        for line in text.expandtabs(4).splitlines():
            if not line.strip() or any(line.strip() == aside.body.strip() for aside in self.asides):
                self.emit("")
            elif aside := ASIDE.match(content := (inner := self.enter(line)).lstrip(" >")):
                title = (aside["kind"] or "").capitalize() if aside["title"] is None else aside["title"]
                body, margin = line.removesuffix(content) + "    ", inner.removesuffix(content)
                self.asides.append(Aside(title, aside["mark"].startswith("?"), body, margin))
                self.open()
            else:
                if inner.startswith("## "):
                    self.end_cell()
                self.open()
                self.emit(inner)

    def verbatim(self, markdown: str, indent: str) -> None:
        indent = self.enter(indent)
        self.open()
        self.emit("", textwrap.indent(markdown.strip("\n"), indent), "")

    def code(self, block: Block) -> None:
        self.enter(block.indent)
        self.end_cell()
        folded = [aside.title.removesuffix(", continued") for aside in self.asides if aside.collapsed]
        note = ""  # Jupyter shows the first line of a folded cell
        if block.language == "figure":
            note = "# An illustration: run this cell to draw it.\n"
        elif folded:
            note = f"# {folded[-1]}: open this cell to see the code.\n"
        self.cells.append(Cell("code", note + block.text.strip("\n"), folded=bool(note)))
