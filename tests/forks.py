"""Processes that start with the slow libraries imported, but nothing of probkit or sitekit."""

import gc
import multiprocessing
import os
import runpy
import sys

LIBRARIES = ["numpy.random", "matplotlib.pyplot", "mkdocs.commands.build", "mkdocs_jupyter.plugin"]
LIBRARIES += ["mkdocstrings_handlers.python", "material.plugins.search.plugin", "ipykernel.kernelapp"]

CONTEXT = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
CONTEXT.set_forkserver_preload(["__main__", *LIBRARIES, __name__])


def ignore_inherited():
    """To look for garbage among the libraries' objects, a process would have to copy them all."""
    gc.freeze()


def be_module(command, folder, env, outputs):
    """Go on as `python -m` would in the folder, writing to these two files."""
    ignore_inherited()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.path.insert(0, str(folder))
    sys.argv = list(command)
    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    runpy.run_module(command[0], run_name="__main__", alter_sys=True)
