"""Thin MkDocs hooks: the only code that knows about MkDocs."""

from collections.abc import Mapping

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page


def is_chapter(page: Page) -> bool:
    return page.file.src_uri.startswith("course/")


def is_lab(page: Page) -> bool:
    return page.file.src_uri.endswith(".ipynb")


def publish(files: Files, config: MkDocsConfig, contents: Mapping[str, str | bytes], under: str = "") -> None:
    """Add files to the site, by their paths under a folder."""
    for path, content in contents.items():
        files.append(File.generated(config, under + path, content=content))
