"""Publish the practice problems, and fill in the practice page once every chapter's quizzes are known."""

import json

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from sitekit.practice import problem_sets
from sitekit.practice.page import chapters, keys_in, skills

course: list[Page] = []


def on_files(files: Files, config: MkDocsConfig) -> None:
    for made in problem_sets():
        files.append(File.generated(config, made.source, content=json.dumps(made.problems)))


def on_nav(nav: Navigation, config: MkDocsConfig, files: Files) -> None:
    course[:] = [page for page in nav.pages if page.file.src_uri.startswith("course/")]


def on_post_page(html: str, page: Page, config: MkDocsConfig) -> str:
    if page.file.src_uri != "practice.md":
        return html
    quizzed = [
        (Markup(chapter.title).striptags(), get_relative_url(chapter.url, page.url), keys)
        for chapter in course
        if (keys := keys_in(chapter.content or ""))
    ]
    return html.replace("<!-- skills -->", skills()).replace("<!-- chapters -->", chapters(quizzed))
