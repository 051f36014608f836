"""The files in docs/ that could give away what is held back, and those of them that the site needs."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from html import unescape
from urllib.parse import unquote

from sitekit.publish.release import Release, resolved

BACKUP = re.compile(r"(?i)([~#]|\.(bak|backup|old|orig|rej|save|swp|tmp))$")  # as editors and git leave them
CAN_LINK = (".css", ".html", ".js", ".svg")
MARKUP = re.compile(r"(?s)<script\b.*?</script>|<style\b.*?</style>|<\w[^<>]*>")
# What stands between quotation marks, in url(), or unquoted after =, or in a srcset.
ADDRESSES = (
    r'"([^"\n]+)(?=")',
    r"'([^'\n]+)(?=')",
    r"url\(([^()]+)\)",
    r"""(?:=|srcset="|, )([^\s"'<>,]+)""",
)


def doubtful(release: Release, pages: Mapping[str, str], paths: Iterable[str]) -> set[str]:
    """The files to leave out, unless the finished site links to them. `pages` has each page's source."""
    secret = release.held + release.unsolved
    comments = (comment for source in pages.values() for comment in re.findall(r"(?s)<!--.*?-->", source))
    hidden = unquote("\n".join([*comments, *(pages.get(page, "") for page in secret)]))
    # Code may put together the name of any file within its reach.
    labs = [f"{posixpath.dirname(page)}/" for page in secret if page.endswith(".ipynb")]
    reach = ("data/", "modules/", *labs) if secret else ()
    stems = "|".join(re.escape(posixpath.splitext(posixpath.basename(page))[0]) for page in secret)

    def is_named(name: str) -> bool:
        return name in hidden and bool(re.search(rf"(?<![\w-]){re.escape(name)}", hidden))

    return {
        path
        for path in paths
        if path.startswith(reach)
        or is_named(posixpath.basename(path))
        or BACKUP.search(path)
        or (secret and re.search(rf"(?i)(^|/)({stems})[\W_]", path))
    }


def tags(html: str) -> str:
    """A page without its words, which may speak of a file that is not yet out."""
    return "\n".join(MARKUP.findall(html))


def links_in(text: str, url: str) -> set[str]:
    """Every path that the markup, style sheet or script at this address may lead to."""
    found = {unescape(link) for pattern in ADDRESSES for link in set(re.findall(pattern, text))}
    local = (link for link in found if re.search(r"[./]", link) and not re.search(r":|//", link))
    paths = {resolved(link.partition("?")[0], url) for link in local}
    return {path + "index.html" * path.endswith("/") for path in paths}


def unused(doubts: set[str], linked: set[str], texts: Mapping[str, str]) -> set[str]:
    """The doubtful files that are not `linked`, nor named by any of the `texts` that is itself published."""
    left, unread = doubts - linked, set(texts)
    while published := unread - left:
        unread -= published
        left -= {link for path in published for link in links_in(texts[path], path)}
    return left
