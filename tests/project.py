"""A copy of the project that a test or a benchmark may edit and build."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from sitekit import ROOT

FOLDERS = ["probkit", "sitekit", "docs"]


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.site = folder / "site"
        self.env = {**os.environ, "PYTHONPATH": str(folder), "NO_MKDOCS_2_WARNING": "1"}
        for name in FOLDERS:
            shutil.copytree(ROOT / name, folder / name)
        for file in filter(Path.is_file, ROOT.glob("[!.]*")):
            shutil.copy(file, folder)
        for name in ("node_modules", "build"):
            (folder / name).symlink_to(ROOT / name, target_is_directory=True)

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, "utf-8")

    def replace(self, path, old, new):
        text = (self.folder / path).read_text("utf-8")
        assert old in text
        self.write(path, text.replace(old, new))

    def append(self, path, text):
        self.write(path, (self.folder / path).read_text("utf-8") + text)

    def mkdocs(self, *arguments, **env):
        command = [sys.executable, "-m", "mkdocs", *arguments]
        return subprocess.run(command, cwd=self.folder, env=self.env | env, capture_output=True, text=True)

    def build(self, **env):
        result = self.mkdocs("build", **env)
        assert result.returncode == 0, result.stdout + result.stderr

    def read(self, path):
        return (self.site / path).read_text("utf-8")
