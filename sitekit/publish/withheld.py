"""The files in docs/ that could give away what is held back, or what is in a comment."""

import posixpath
import re
from collections.abc import Callable, Mapping
from urllib.parse import unquote

from sitekit.base.source import COMPUTED, INLINE, Block, PageError, split
from sitekit.publish.release import Release, cells_of, is_solution

BACKUP = re.compile(r"(?i)([~#]|\.(bak|backup|old|orig|rej|save|swp|tmp))$")  # as editors and git leave them


def written(page: str, source: str, solved: bool) -> list[Block]:
    """A page or a lab's cells, without comments, and without solutions unless `solved`."""
    texts = [source]
    if page.endswith(".ipynb"):
        texts = ["".join(c["source"]) for c in cells_of(page, source) if solved or not is_solution(c)]

    def blocks(text: str) -> list[Block]:
        try:
            return split(text)
        except PageError:  # a draft, or a mistake that the build reports in its turn
            return [Block(None, text, 1)]

    def unsolved(block: Block) -> Block:
        return block._replace(text=re.sub(r"(?ms)^solution:.*?(?=^\S|\Z)", "", block.text))

    found = [block for text in texts for block in blocks(text)]
    return found if solved else [unsolved(block) for block in found if not block.solution]


def in_use(block: Block) -> str:
    """Code that is only shown, as in the guide's examples, uses no file."""
    if block.language is None:
        return INLINE.sub(lambda match: "" if match["ticks"] else match[0], block.text)
    return block.text if block.language in COMPUTED else ""


def imports(text: str, path: str) -> bool:
    module = re.fullmatch(r"modules/(\w+).*\.py|labs/(\w+)\.py", path)
    return bool(module and re.search(rf"\b(import|from) [\w, ]*\b{module[1] or module[2]}\b", text))


def mentions(page: str, text: str, path: str) -> bool:
    return posixpath.basename(path) in text or imports(text, path)


def needs(page: str, text: str, path: str) -> bool:
    """Stricter, so that one week's answers.csv does not publish another's."""
    names = (path, posixpath.relpath(path, posixpath.dirname(page) or "."), posixpath.basename(path))
    spelled = rf"(?<![\w/-])(\.\.?/)*({'|'.join(map(re.escape, names))})"
    return bool(names[-1] in text and re.search(spelled, text)) or imports(text, path)


def is_copy(path: str, page: str) -> bool:
    """Whether a file is named after a page, as dice.pdf and dice_files/ are after dice.md."""
    return bool(re.match(rf"{re.escape(posixpath.splitext(page)[0])}[\W_]", path))


def withheld(release: Release, sources: Mapping[str, str], paths: list[str]) -> set[str]:
    """The files to leave out, unless a finished page links to them.

    `sources` has the text of each page, module and style sheet.
    """

    def named(texts: dict[str, str], names: Callable[[str, str, str], bool]) -> set[str]:
        """The files that these pages name, or that the modules among those files name in turn."""
        plain = {page: unquote(text) for page, text in texts.items()}
        found = {path for path in paths for page, text in plain.items() if names(page, text, path)}
        modules = {path: sources[path] for path in found if path.endswith(".py")}
        return found if modules.keys() <= texts.keys() else named(texts | modules, names)

    pages = {page: source for page, source in sources.items() if not page.endswith(".py")}
    secret = release.held + release.unsolved
    comments = {page: "".join(re.findall(r"(?s)<!--.*?-->", source)) for page, source in pages.items()}
    suspects = named(comments | {page: pages.get(page, "") for page in secret}, mentions)
    suspects |= {path for path in paths if BACKUP.search(path) or any(is_copy(path, p) for p in secret)}
    if not (suspects or secret):
        return set()

    shown = {p: written(p, s, p not in release.unsolved) for p, s in pages.items() if p not in release.held}
    if secret:  # whose code may put together the name of any file within its reach
        reach = ("data/", "modules/", *(f"{posixpath.dirname(p)}/" for p in secret if p.endswith(".ipynb")))
        spoken_of = named({page: "".join(b.text for b in blocks) for page, blocks in shown.items()}, needs)
        suspects |= {path for path in paths if path.startswith(reach)} - spoken_of
    return suspects - named({page: "".join(map(in_use, blocks)) for page, blocks in shown.items()}, needs)
