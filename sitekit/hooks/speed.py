"""Make builds faster. The site is the same without this hook, which only fills caches."""

import gc
import multiprocessing
import os
from concurrent.futures import Future, ProcessPoolExecutor, wait

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils.meta import get_data

from sitekit.base import cache
from sitekit.extension import expand
from sitekit.hooks import is_solved

# One core is for the labs. Each worker pays to import matplotlib, so many would not help.
WORKERS = max(1, min(4, (os.cpu_count() or 1) - 1))
WARM = cache.FOLDER / "warm"  # exists once a whole build has filled the cache
FEW_CYCLES = 100_000  # objects between garbage collections: a build makes many objects and few cycles

jobs: dict[str, Future[object]] = {}


def on_config(config: MkDocsConfig) -> None:
    gc.set_threshold(FEW_CYCLES)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """With a cold cache, other processes compute pages from the last, and this one starts with the labs."""
    pages = {
        file.src_uri: get_data(file.content_string)[0]
        for file in files.documentation_pages()
        if file.src_uri.endswith(".md")
    }
    if not WARM.exists():
        pool = ProcessPoolExecutor(
            WORKERS, multiprocessing.get_context("spawn"), gc.set_threshold, (FEW_CYCLES,)
        )
        for path in reversed(pages):
            jobs[path] = pool.submit(expand, pages[path], is_solved(path, config))
        pool.shutdown(wait=False)
    return Files(sorted(files, key=lambda file: file.src_uri in pages))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> None:
    if (job := jobs.pop(page.file.src_uri, None)) and not job.cancel():  # one that has not begun is done here
        wait([job])  # if it failed, it will fail again here and be reported


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    cache.store(WARM, b"")
    env.bytecode_cache = FileSystemBytecodeCache(str(cache.FOLDER))  # Jinja checks each against its source


def on_build_error(error: Exception) -> None:
    for job in jobs.values():
        job.cancel()


def on_shutdown() -> None:
    gc.freeze()  # or Python ends with a search for garbage among all the libraries' objects
