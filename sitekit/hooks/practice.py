"""Publish the practice problems, and fill in the practice page once every chapter's quizzes are known."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url
from mkdocs.utils.templates import TemplateContext

from sitekit.practice import SKILLS, problem_set
from sitekit.practice.page import chapters, keys_in, skills, source


def on_files(files: Files, config: MkDocsConfig) -> None:
    for skill in SKILLS:
        files.append(File.generated(config, source(skill), content=problem_set(skill).json))


def on_page_context(context: TemplateContext, page: Page, config: MkDocsConfig, nav: Navigation) -> None:
    if page.file.src_uri != "practice.md":
        return
    quizzed = [
        (str(other.title), get_relative_url(other.url, page.url), keys)
        for other in nav.pages
        if other.file.src_uri.startswith("course/") and (keys := keys_in(other.content or ""))
    ]
    html = (page.content or "").replace("<!-- skills -->", skills())
    page.content = html.replace("<!-- chapters -->", chapters(quizzed))
