"""The packs of Python, and the lowered scripts and style sheets."""

import gzip
import json
import re
import shutil

import pytest

from sitekit import ROOT
from sitekit.publish import pyodide, python, scripts


def names_in(pack):
    return [name for name, _ in json.loads(gzip.decompress(pack).partition(b"\n")[0])]


def test_numpy_keeps_its_licences_and_loses_its_spare_parts():
    names = names_in(python.packs()["numpy"])
    assert "numpy/__init__.pyc" in names
    assert any(name.endswith("licenses/LICENSE.txt") for name in names)
    assert [name for name in names if "/tests/" in name or name.endswith((".h", ".pyi"))] == []


@pytest.mark.slow
def test_compiling_again_gives_the_same_bytes(monkeypatch):
    before = {name: gzip.decompress(pack) for name, pack in python.packs().items()}
    monkeypatch.setattr(gzip, "compress", lambda data, mtime: data)  # which takes as long as compiling
    assert pyodide.pack_libraries(python.libraries()) | pyodide.pack_course(python.our_code()) == before


def test_a_pack_holds_no_date():
    assert pyodide.pack({"a.py": b"1"})[4:8] == bytes(4)  # RFC 1952's MTIME


def test_the_page_gets_this_probkit():
    code = python.our_code()
    sources = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in ROOT.glob("probkit/**/*.py")}
    assert sources.items() <= code.items()


def test_the_stated_size_is_what_is_served(sample):
    served = sum(path.stat().st_size for path in sample.site.glob("python/*.pack"))
    assert f"{served / 1e6:.1f} MB" in sample.read("calculator/index.html")


@pytest.fixture
def docs(tmp_path):
    shutil.copytree(ROOT / "docs" / "scripts", tmp_path / "scripts")
    (tmp_path / "styles").mkdir()
    return tmp_path


def test_nested_css_is_flattened_and_an_edit_is_seen(docs):
    for color in ("red", "blue"):
        (docs / "styles" / "own.css").write_text(f".a {{ & b {{ color: {color} }} }}")
        assert "".join(scripts.lowered(docs)["styles/own.css"].split()) == f".ab{{color:{color};}}"


def test_the_bundle_of_styles_finds_the_fonts_and_pictures_that_its_sheets_name(docs):
    (docs / "styles" / "more").mkdir()
    (docs / "styles" / "site.css").write_text('@import "theme.css"; @import "more/own.css";')
    (docs / "styles" / "theme.css").write_text("@font-face { src: url(../fonts/a.woff2?v=1), url(/b.woff2) }")
    (docs / "styles" / "more" / "own.css").write_text("a { cursor: url(c.svg#d), url(#e), url(data:,f) }")
    addresses = re.findall(r"url\((.*?)\)", scripts.lowered(docs)["styles/site.css"])
    assert addresses == ["../fonts/a.woff2?v=1", "/b.woff2", "more/c.svg#d", "#e", "data:,f"]


def test_a_broken_script_is_refused_with_its_line(docs):
    (docs / "scripts" / "own.js").write_text("let a;\nlet = = 1;")
    with pytest.raises(ValueError, match=r"scripts/own\.js:2"):
        scripts.lowered(docs)
