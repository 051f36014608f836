"""Fixtures: the built site, a server for it, and Chromium."""

import os
import subprocess
import sys

import pytest

from sitekit import ROOT
from tests.browsing import Quiet, find_chromium, serving

SUB_PATH = "/some/course/"


class Handler(Quiet):
    """Serves the site under a sub-path only, so that an absolute URL fails."""

    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]) if inside else "/outside-the-site")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of one build of the whole site."""
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--site-dir", folder]
    build = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert build.returncode == 0, build.stdout + build.stderr
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    """The address of the built site. It ends in a slash."""
    with serving(site, Handler) as address:
        yield address + SUB_PATH


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = find_chromium()
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium was not found: put it on PATH, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A tab with storage of its own."""
    with browser.new_context() as context:
        yield context.new_page()
