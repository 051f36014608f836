"""Fixtures: the course and the sample course, each built once and served, and Chromium."""

import os
from contextlib import nullcontext

import pytest

from sitekit import ROOT
from tests.browsing import LEAN, find_chromium, give_up
from tests.project import Project
from tests.servers import SUB_PATH, Host, serving
from tests.tabs import Tabs

collect_ignore = ["sample"]


@pytest.fixture(scope="session")
def once(tmp_path_factory):
    """`once(name, fill)` is a folder that `fill` has filled, once for all the processes of a test run."""

    def folder_for(name, fill):
        folder, turn = tmp_path_factory.getbasetemp() / name, nullcontext()
        if "PYTEST_XDIST_WORKER" in os.environ:
            from filelock import FileLock

            folder = folder.parent.with_name(name)
            turn = FileLock(folder.with_suffix(".lock"))
        with turn:
            if not folder.exists():
                folder.mkdir()
                fill(folder)
                folder.with_suffix(".done").touch()
        assert folder.with_suffix(".done").exists(), f"the {name} failed to build: see the first error"
        return folder

    return folder_for


@pytest.fixture(scope="session")
def site(once, pytestconfig):
    """The folder of the built course."""
    if built := pytestconfig.getoption("site"):
        return built.resolve()
    return once("course", lambda folder: Project(ROOT).build("--site-dir", folder))


@pytest.fixture(scope="session")
def site_url(site):
    """The address of the built course. It ends in a slash."""
    with serving(site, Host) as address:
        yield address + SUB_PATH


@pytest.fixture(scope="session")
def sample(once):
    """The sample course as a built Project. To change it, take a `copy`."""
    return Project(once("sample", lambda folder: Project.of_sample(folder).build()))


@pytest.fixture(scope="session")
def sample_site(sample):
    return sample.site


@pytest.fixture(scope="session")
def sample_url(sample_site):
    with serving(sample_site, Host) as address:
        yield address + SUB_PATH


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = find_chromium()
    if path is None:
        give_up("Chromium was not found: put it on PATH, or set CHROMIUM to its path")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=LEAN)


@pytest.fixture(scope="session")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def page(tabs):
    """A tab with empty storage."""
    with tabs.lent(reduced_motion="reduce") as tab:
        yield tab
