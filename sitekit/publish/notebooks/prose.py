"""Rewrite a page's prose so that it reads the same in Jupyter, away from the site."""

import base64
import mimetypes
import re
from collections.abc import Callable
from urllib.parse import quote, urljoin, urlsplit

from sitekit import ROOT
from sitekit.base import reads
from sitekit.base.source import INLINE
from sitekit.publish.release import HTML_LINK, MARKDOWN_LINK, resolved

ATTRIBUTES = re.compile(r"(?<=[)\s])\{:? *(?:[#.][\w-]+|[\w-]+=)[^{}\n]*\}")
PICTURE = re.compile(r'(!\[[^\]]*\]\(|<img\s(?:[^>]*?\s)?src=")([^\s()"]+)')
# A file's name with spaces or brackets in it, as in ![](<my photo.png>) and ![](photo (1).png).
SPACED = re.compile(r"""(?:(?<=\]\()|(?<= src="))<?((?:[^<>()"\n]|\([^()\n]*\))+\.\w+)>?(?=[)"]| +")""")
SVG = re.compile(r"(?s)<svg\b([^>]*)>(.*?)</svg>")
DEFINITION = re.compile(r"(?m)^ {0,3}\[([^\]^][^\]]*)\]: +<?([^\s>]+)>?( +\".*\")? *$")
REFERENCE = re.compile(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\])?(?![(:])")
DOLLAR = re.compile(r"</?[a-z][^<>]*>|\]\([^\s()]*|https?://[^\s<]+|\\\\|(?P<dollar>\\?\$|&#36;)")
# JupyterLab pairs dollars before it reads the Markdown, unless they are entities, and MathJax pairs them
# afterwards, unless a tag is between them.
PLAIN_DOLLAR = "<span>&#36;</span>"


def outside_code(pattern: re.Pattern[str], change: Callable[[re.Match[str]], str], prose: str) -> str:
    """Change each match that does not start in code or a formula."""
    kept = [
        span.span() for span in INLINE.finditer(prose) if span["ticks"] or span["math"] or span["display"]
    ]
    return pattern.sub(lambda m: m[0] if any(a <= m.start() < b for a, b in kept) else change(m), prose)


def with_inline_links(prose: str, whole_page: str) -> str:
    """Each cell is read by itself, so a link cannot be defined in another."""
    defined = {name.lower(): link for name, link, _ in DEFINITION.findall(whole_page)}

    def inline(reference: re.Match[str]) -> str:
        link = defined.get((reference[2] or reference[1]).lower())
        return f"[{reference[1]}]({link})" if link else reference[0]

    return outside_code(REFERENCE, inline, DEFINITION.sub("", prose)) if defined else prose


def from_page(link: str) -> str:
    """A lab's files are named from the project's root."""
    return re.sub(r"^docs/", "/", link)


def address(link: str, page: str, site_url: str) -> str | None:
    """Where a link in the source of `page` leads. None if that is on a site that has no address."""
    if urlsplit(link).scheme or urlsplit(link).netloc:
        return link
    path, mark, anchor = from_page(link).partition("#")
    path = urljoin(f"/{page}", path).removeprefix("/")
    path = re.sub(r"(^|/)index/$", r"\1", re.sub(r"\.(md|ipynb)$", "/", path))
    return site_url + path + mark + anchor if site_url else None


def data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def carried(link: str, page: str) -> str:
    """A picture as an address that holds it. The build reports one that is missing."""
    path = f"docs/{resolved(from_page(link), page)}"
    reads.note({path: (state := reads.state(ROOT / path))})
    content = (ROOT / path).read_bytes() if state else b""
    return data_url(mimetypes.guess_type(path)[0] or "image/webp", content)  # older Pythons know no WebP


def as_picture(svg: re.Match[str]) -> str:
    """Jupyter removes an <svg>, such as a quiz's graph, but shows an <img> of it."""
    space = "" if "xmlns=" in svg[1] else ' xmlns="http://www.w3.org/2000/svg"'
    paper = '<rect width="100%" height="100%" fill="white"/>'
    url = data_url("image/svg+xml", f"<svg{space}{svg[1]}>{paper}{svg[2]}</svg>".encode())
    label = "".join(re.findall(r'aria-label="([^"]*)"', svg[1]))
    return f'<img alt="{label}" src="{url}">'


def with_addresses(prose: str, page: str, site_url: str) -> str:
    """Links lead to the site. If it has no address, they are plain text, and pictures are carried along."""

    def picture(match: re.Match[str]) -> str:
        return match[1] + (address(match[2], page, site_url) or carried(match[2], page))

    def markdown_link(link: re.Match[str]) -> str:
        url = address(link[3], page, site_url)
        return f"[{link[1]}]{link[2].replace(link[3], url, 1)}" if url else link[1]

    def html_link(link: re.Match[str]) -> str:
        url = address(link[2], page, site_url)
        return link[0].replace(f'href="{link[2]}"', f'href="{url}"', 1) if url else link[3]

    prose = outside_code(SPACED, lambda name: re.sub(r"[ ()]", lambda mark: quote(mark[0]), name[1]), prose)
    for pattern, change in ((PICTURE, picture), (MARKDOWN_LINK, markdown_link), (HTML_LINK, html_link)):
        prose = outside_code(pattern, change, prose)
    return prose


def for_jupyter(prose: str, page: str, site_url: str) -> str:
    """Prose with full links, no attribute lists, and each formula on one line so that it can be quoted."""

    def tidy(match: re.Match[str]) -> str:
        if match["math"] or match["display"]:
            return " ".join(match[0].split())
        return "" if match["comment"] else match[0]

    prose = with_addresses(INLINE.sub(tidy, prose), page, site_url)
    prose = outside_code(SVG, as_picture, outside_code(ATTRIBUTES, lambda match: "", prose))
    return outside_code(DOLLAR, lambda match: PLAIN_DOLLAR if match["dollar"] else match[0], prose)
