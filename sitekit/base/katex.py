"""Typeset math at build time: HTML for the eye and MathML for screen readers."""

import atexit
import functools
import json
import re
import subprocess
from base64 import b64encode
from pathlib import Path

from sitekit import ROOT

PACKAGE = ROOT / "node_modules" / "katex" / "dist"
# The fonts of nearly every formula: letters, and brackets and operators in four sizes.
COMMON_FONTS = ["Main-Regular", "Math-Italic", *[f"Size{size}-Regular" for size in range(1, 5)]]
# Uint8Array.from is slower than this loop.
ADD_FONT = """{
  const text = atob(data), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  document.fonts.add(new FontFace(family, bytes, { style }));
}"""


@functools.cache
def node() -> subprocess.Popen[str]:
    """One Node process serves every formula, since starting it costs as much as a hundred of them."""
    command = ["node", str(Path(__file__).with_suffix(".js"))]
    atexit.register(stop)
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def stop() -> None:
    if node.cache_info().currsize:
        node().communicate()
        node.cache_clear()


@functools.cache
def typeset(tex: str, display: bool = False) -> str:
    """A formula as HTML, or a ValueError that says what is wrong with it."""
    process = node()
    assert process.stdin and process.stdout
    print(json.dumps([tex, display]), file=process.stdin, flush=True)
    if not (line := process.stdout.readline()):
        raise RuntimeError("KaTeX did not start: run `npm ci`")
    reply: dict[str, str] = json.loads(line)
    if "error" in reply:
        raise ValueError(f"bad formula ${tex}$: {reply['error']}")
    return reply["html"]


def fonts_script() -> str:
    """A script that holds the common fonts. A page waits for a script, but reflows for a late font."""
    fonts = []
    for name in COMMON_FONTS:
        style = "italic" if name.endswith("Italic") else "normal"
        data = b64encode((PACKAGE / "fonts" / f"KaTeX_{name}.woff2").read_bytes()).decode()
        fonts.append([f"KaTeX_{name.partition('-')[0]}", style, data])
    return f"for (const [family, style, data] of {json.dumps(fonts)}) {ADD_FONT}"


def assets() -> dict[str, bytes]:
    """KaTeX's style sheet and fonts, by path. Every browser reads woff2, so only those are kept."""
    css = re.sub(rb",url\([^)]+\.(woff|ttf)\) format\([^)]+\)", b"", (PACKAGE / "katex.min.css").read_bytes())
    fonts = {f"fonts/{font.name}": font.read_bytes() for font in sorted(PACKAGE.glob("fonts/*.woff2"))}
    terms = (PACKAGE.parent / "LICENSE").read_bytes()
    return {"katex.css": css, "fonts.js": fonts_script().encode(), "LICENSE.txt": terms, **fonts}
