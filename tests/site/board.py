"""Working the Ghostbusters board in a browser, and checking what it shows."""

import re

import pytest

from probkit.ghostbusters import Board

BOARD = Board(rows=6, cols=10)
FOCUSED = "squares => squares.indexOf(document.activeElement)"


def button(player, square):
    return player.root.locator("button.square").nth(BOARD.squares.index(square))


def press(player, square):
    if player.device != "keyboard":
        return player.press(button(player, square))
    player.root.locator("button.square[tabindex='0']").focus()
    here = BOARD.squares[player.root.locator("button.square").evaluate_all(FOCUSED)]
    rows = ["ArrowUp"] * (here[0] + 1) + ["ArrowDown"] * square[0]  # one is against the edge
    for key in [*rows, "Home", *["ArrowRight"] * square[1], "Enter"]:
        player.page.keyboard.press(key)


def reading(status):
    row, col, color = re.search(r"\((\d), (\d)\) reads (\w+)", status).groups()
    return (int(row), int(col)), color


def probe(player, square):
    press(player, square)
    place, color = reading(player.text("status"))
    assert place == square
    assert button(player, square).locator(".reading").inner_text() == color[0].upper()
    assert f"read {color}" in button(player, square).aria_snapshot()
    return square, color


def check_percents(player, table):
    shown = player.root.locator(".board:visible [data-show=percent]").all_text_contents()
    for square, text in zip(BOARD.squares, shown, strict=True):
        percent = 100 * table[square]
        if text in ("0", "<0.1", ">99"):
            assert {"0": percent == 0, "<0.1": percent < 0.1, ">99": percent > 99}[text]
        else:
            assert float(text) == pytest.approx(percent, abs=0.0501 if "." in text else 0.501)


def check_update(player, before, likelihood, square):
    product = before * likelihood
    expected = {
        "before": before[square],
        "likelihood": likelihood[square],
        "product": product[square],
        "z": product.total(),
        "after": product.normalize()[square],
    }
    assert player.text("square") == str(square)
    assert {name: player.number(name) for name in expected} == pytest.approx(expected, rel=5e-4, abs=0)
    assert float(player.root.locator(".used:visible").inner_text()) == likelihood[square]
