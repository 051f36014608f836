"""What keeps a page still while it loads, and its controls named for screen readers."""

from base64 import b64encode

from sitekit import katex

from .markup import parse, plain, replace, serialize

# The fonts of nearly every formula: letters, and brackets and operators in four sizes.
MATH_FONTS = ["Main-Regular", "Math-Italic", *[f"Size{size}-Regular" for size in range(1, 5)]]


def math_fonts() -> str:
    """A script that holds those fonts. A page waits for a script, but reflows for a late font."""
    lines = []
    for name in MATH_FONTS:
        style = "italic" if name.endswith("Italic") else "normal"
        data = b64encode((katex.PACKAGE / "fonts" / f"KaTeX_{name}.woff2").read_bytes()).decode()
        family, source = name.partition("-")[0], f'Uint8Array.from(atob("{data}"), (c) => c.charCodeAt(0))'
        lines.append(f'document.fonts.add(new FontFace("KaTeX_{family}", {source}, {{ style: "{style}" }}));')
    return "\n".join(lines)


def make_accessible(html: str) -> str:
    """Give each plain table a box to scroll in, and name each field whose label is a formula."""
    page = parse(html)
    for table in page.css("table:not([class], .pk-table *)"):
        replace(table, f'<div class="pk-wide" data-scrolls>{table.html}</div>')
    for label in page.css("label:has(.katex)"):
        for field in label.css("input:not([aria-label])"):
            field.attrs["aria-label"] = plain(label)
    return serialize(page)
