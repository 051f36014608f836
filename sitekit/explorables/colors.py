"""probkit's color map, in the forms that a page needs."""

from functools import cache

from matplotlib import colormaps

from probkit.plots import COLORMAP


@cache
def palette() -> list[tuple[int, ...]]:
    """The color map as 256 (red, green, blue) triples, lowest first."""
    return [tuple(rgba[:3]) for rgba in colormaps[COLORMAP].resampled(256)(range(256), bytes=True).tolist()]


@cache
def shades() -> list[tuple[str, str]]:
    """Every fourth color, each with the ink that is legible on it."""
    return [
        (f"#{bytes(rgb).hex()}", "#000" if _luminance(rgb) > 0.179 else "#fff") for rgb in palette()[3::4]
    ]


def _luminance(rgb: tuple[int, ...]) -> float:
    """How bright a color looks, from 0 to 1, as WCAG defines it."""
    linear = [c / 255 / 12.92 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in rgb]
    return float(0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2])
