"""Tie the Markdown extension to MkDocs: publish its files, report its errors, and never serve old code."""

import logging
import re
import sys
from collections.abc import Callable
from pathlib import Path

from mkdocs.config.config_options import Hooks
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from sitekit import cache, katex, links, palette
from sitekit.source import PageError

pages: dict[str, Page] = {}


def on_config(config: MkDocsConfig) -> None:
    pages.clear()
    logger = logging.getLogger("mkdocs")
    if not logger.isEnabledFor(logging.WARNING):  # --quiet would also hide warnings from strict mode
        logger.setLevel(logging.WARNING)


def on_files(files: Files, config: MkDocsConfig) -> None:
    for name, content in katex.assets().items():
        files.append(File.generated(config, f"assets/katex/{name}", content=content))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> None:
    front_matter = page.file.content_string.removesuffix(markdown)
    first_line = 1 if page.file.src_uri.endswith(".ipynb") else front_matter.count("\n") + 1
    config.mdx_configs["sitekit.extension"] = {"page": page.file.src_uri, "first_line": first_line}


@event_priority(100)
def on_page_content(html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    def publish(figure: re.Match[str]) -> str:
        uri = f"assets/{figure[0]}"
        if uri not in files.src_uris:
            svg = (cache.FOLDER / f"{figure['name']}.svg").read_text("utf-8")
            files.append(File.generated(config, uri, content=palette.recolor(svg, figure["theme"])))
        return get_relative_url(uri, page.url)

    pages[page.file.dest_uri] = page
    return re.sub(r'(?<= src=")(?P<name>figures/\w+)-(?P<theme>light|dark)\.svg', publish, html)


@event_priority(-100)
def on_post_build(config: MkDocsConfig) -> None:
    cache.prune()
    site = Path(config.site_dir)
    # The sitemap carries the day of the build, and would make two builds of one commit differ.
    sitemap = site / "sitemap.xml"
    sitemap.write_bytes(re.sub(rb"\s*<lastmod>.*</lastmod>", b"", sitemap.read_bytes()))
    (site / "sitemap.xml.gz").unlink()

    problems = []
    for path, link in links.dead_links(site, {path: page.content or "" for path, page in pages.items()}):
        file = pages[path].file
        problems.append(f"{file.src_uri}:{links.line_of(link, file.content_string)}: dead link to {link}")
    if problems:
        raise PluginError("\n".join(problems))


@event_priority(-100)
def on_build_error(error: Exception) -> None:
    cache.prune()
    if isinstance(error, PageError):  # MkDocs has logged it, and a traceback would only bury it
        raise Abort(f"Aborted: mend {error.page}, line {error.line}.")


def on_serve(server: LiveReloadServer, config: MkDocsConfig, builder: Callable[[], None]) -> None:
    def build_with_fresh_code() -> None:
        """Forget probkit, sitekit and the hooks, so that the build imports them as they now are."""
        if "sitekit.katex" in sys.modules:
            sys.modules["sitekit.katex"].stop()
        for name in list(sys.modules):
            if name.partition(".")[0] in ("probkit", "sitekit"):
                del sys.modules[name]
        Hooks._load_hook.cache_clear()
        builder()

    server.builder = build_with_fresh_code
