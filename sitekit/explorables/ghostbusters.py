"""Ghostbusters: a fresh game to play, and a game in progress for print and for readers without scripts."""

import math
from typing import Any

from probkit.ghostbusters import SENSOR, Board, distance
from probkit.plots import READING_COLORS

from .colors import shades

EXAMPLE = [((1, 2), "green"), ((4, 4), "yellow"), ((1, 8), "orange"), ((3, 7), "orange")]
EXAMPLE_SQUARE = (2, 7)


def context() -> dict[str, Any]:
    """The sensor table, both boards, and the arithmetic of the example's last update."""
    board = Board(rows=6, cols=10)
    bands = [sum(least <= d for least in SENSOR) - 1 for d in range(board.rows + board.cols - 1)]
    probe, color = EXAMPLE[-1]
    before, after = board.posterior(EXAMPLE[:-1]), board.posterior(EXAMPLE)
    likelihood = board.likelihood(probe, color)
    product = before * likelihood
    away = distance(probe, EXAMPLE_SQUARE)
    return {
        "data": {
            "rows": board.rows,
            "cols": board.cols,
            "prior": [board.prior[square] for square in board.squares],
            "colors": board.colors,
            "sensor": board.sensor.array.tolist(),  # a row for each band of distances
            "bands": bands,  # the band of each distance
            "shades": shades(),
        },
        "badges": READING_COLORS,
        "band_names": board.sensor.domains["Distance"],
        "fresh": [_square(square, board.prior[square], "") for square in board.squares],
        "example": {
            "squares": [_square(g, after[g], dict(EXAMPLE).get(g, "")) for g in board.squares],
            "probes": len(EXAMPLE),
            "square": EXAMPLE_SQUARE,
            "probe": probe,
            "color": color,
            "distance": away,
            "entry": f"{bands[away]} {board.colors.index(color)}",
            "terms": {
                "before": before[EXAMPLE_SQUARE],
                "likelihood": likelihood[EXAMPLE_SQUARE],
                "product": product[EXAMPLE_SQUARE],
                "z": product.total(),
                "after": after[EXAMPLE_SQUARE],
            },
        },
    }


def _square(square: tuple[int, int], p: float, reading: str) -> dict[str, Any]:
    # Shading by the cube root keeps the small beliefs of the early game apart.
    fill, ink = shades()[int(math.cbrt(p) * (len(shades()) - 1))]
    percent = "<0.1" if p < 0.001 else f"{100 * p:.{1 if p < 0.0995 else 0}f}"
    return {"place": square, "percent": percent, "reading": reading, "fill": fill, "ink": ink}
