"""Run snippets as a reader does: each as a file, in a process and a folder of its own."""

import contextlib
import io
import os
import runpy
import sys
import tempfile
import traceback
import warnings
from pathlib import Path

from sitekit.base.files import located
from sitekit.compute.isolation import furnish


def printed(code, needs):
    """What the code prints beside the files that its page offers, and then any error."""
    warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        furnish(folder, located(needs))
        Path("snippet.py").write_text(code, "utf-8")
        sys.path.insert(0, os.getcwd())
        with contextlib.redirect_stdout(io.StringIO()) as output:
            try:
                runpy.run_path("snippet.py", run_name="__main__")
            except BaseException:
                traceback.print_exc(file=output)
    return output.getvalue()
