"""The notebooks that the site offers."""

import os
import re

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient

from sitekit import ROOT
from sitekit.base.source import split

SOURCES = sorted([*ROOT.glob("docs/course/*.md"), *ROOT.glob("docs/labs/*.ipynb")])

# What one notebook has defined, or imported from probkit, is gone for the next.
AFRESH = """
import gc, sys
for name in [name for name in sys.modules if name.partition(".")[0] == "probkit"]:
    del sys.modules[name]
gc.set_threshold(100_000)
gc.freeze()  # or the reset would go through every library's objects
%reset -f
%config InlineBackend.print_figure_kwargs = {"bbox_inches": None}  # or each figure is drawn twice
"""


def download(site, source):
    return nbformat.read(site / source.parent.name / source.stem / f"{source.stem}.ipynb", 4)


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    """One kernel for all the notebooks, since starting one takes longer than running most of them."""
    env = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}  # figures go in cells
    manager = AsyncKernelManager()
    run_sync(manager.start_kernel)(cwd=tmp_path_factory.mktemp("notebooks"), env=env)
    yield manager
    run_sync(manager.shutdown_kernel)(now=True)


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.name)
def test_a_notebook_is_linked_and_runs_from_top_to_bottom(site, source, kernel):
    page = site / source.parent.name / source.stem / "index.html"
    assert f'href="{source.stem}.ipynb" download' in page.read_text("utf-8")
    notebook = download(site, source)
    nbformat.validate(notebook)
    code = [cell.source for cell in notebook.cells[1:] if cell.cell_type == "code"]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert not re.search(r"`= |^[> ]*(!!!|\?\?\?)|```(quiz|figure|explorable)|\.md[)#]", prose, re.M)
    if source.suffix == ".md":
        fences = [
            b.text.strip() for b in split(source.read_text("utf-8")) if b.language in ("python", "figure")
        ]
        assert len(code) == len(fences) and all(map(str.endswith, code, fences))

    notebook.cells.insert(0, nbformat.v4.new_code_cell(AFRESH))
    client = NotebookClient(notebook, km=kernel)
    client.execute()
    client.kc.stop_channels()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in output.get("data", {}) for output in outputs) >= ("plt.show()" in "".join(code))
