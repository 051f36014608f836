"""Find the links that lead nowhere in a built site."""

import functools
import html
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from sitekit.base.source import INLINE

LINK = re.compile(r'<(?:a|img)\s(?:[^>]*?\s)?(?:href|src)="([^"]*)"')
ANCHOR = re.compile(r' id="([^"]*)"')


def anchor_of(link: str) -> str:
    """The anchor that a link names, if any. A fragment such as #skill=bayes is data for a script."""
    fragment = link.partition("#")[2]
    return "" if "=" in fragment else unquote(fragment)


def dead_links(site: Path, contents: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Each (page, link) whose file or anchor is missing. `contents` has each page's HTML, by path."""

    @functools.cache
    def anchors(target: Path) -> set[str]:
        return set(ANCHOR.findall(target.read_text("utf-8")))

    for page, content in contents.items():
        for link in dict.fromkeys(map(html.unescape, LINK.findall(content))):
            url = urlsplit(link)
            if url.scheme or url.netloc:
                continue
            path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(url.path)))
            target = site / (path if url.path else page)
            if target.is_dir():
                target /= "index.html"
            anchor = anchor_of(link) if target.suffix == ".html" else ""
            if (
                path.startswith(("/", ".."))
                or not target.exists()
                or (anchor and anchor not in anchors(target))
            ):
                yield page, link


def lines_of(link: str, source: str) -> list[int]:
    """The lines at which a page's source has this link. There are none if a program wrote it."""
    source = INLINE.sub(lambda match: "\n" * match[0].count("\n") if match["comment"] else match[0], source)
    anchor = urlsplit(link).fragment
    whole = rf"(?<![\w./-]){re.escape(link)}"
    for written in (whole, re.escape(f"#{anchor}")) if anchor else (whole,):
        if found := list(re.finditer(written + r"""(?=[)>"'\s\\]|$)""", source)):
            return sorted({source.count("\n", 0, match.start()) + 1 for match in found})
    return []


def report(dead: list[tuple[str, str, str]]) -> list[str]:
    """A line for each place to mend, given each dead link's page, that page's source, and the link."""
    written = sorted((page, line, link) for page, source, link in dead for line in lines_of(link, source))
    # Links that no author wrote, such as the printable course's, only repeat the others.
    located = [f"{page}:{line}: dead link to {link}" for page, line, link in written]
    return located or [f"{page}: dead link to {link}" for page, _, link in dead]
