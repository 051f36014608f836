import re
from collections import Counter
from decimal import Decimal

import pytest

from probkit.ghostbusters import Board

BOARD = Board(rows=6, cols=10)

# Presses squares without the wait for a frame between, and returns what the status line said each time.
PRESS_MANY = """(root, indices) => indices.map((index) => {
    root.querySelectorAll("button.square")[index].click();
    return root.querySelector("[data-show=status]").textContent;
})"""


def button(player, square):
    return player.root.locator("button.square").nth(BOARD.squares.index(square))


def press(player, square):
    if player.device != "keyboard":
        return player.press(button(player, square))
    player.root.locator("button.square[tabindex='0']").focus()
    for key in (
        ["ArrowUp"] * 5 + ["Home"] + ["ArrowDown"] * square[0] + ["ArrowRight"] * square[1] + ["Enter"]
    ):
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


def check_board(player, readings):
    belief = BOARD.posterior(readings)
    shown = player.root.locator(".board:visible [data-show=percent]").all_text_contents()
    for square, text in zip(BOARD.squares, shown, strict=True):
        percent = 100 * belief[square]
        if text in ("<0.1", ">99"):
            assert percent < 0.1 if text == "<0.1" else percent > 99
        else:
            assert float(text) == pytest.approx(percent, abs=0.0501 if "." in text else 0.501)


def check_arithmetic(player, readings, square):
    before, likelihood = BOARD.posterior(readings[:-1]), BOARD.likelihood(*readings[-1])
    expected = {
        "before": before[square],
        "likelihood": likelihood[square],
        "product": (before * likelihood)[square],
        "z": (before * likelihood).total(),
        "after": BOARD.posterior(readings)[square],
    }
    assert player.text("square") == str(square)
    assert {name: player.number(name) for name in expected} == pytest.approx(expected, rel=5e-4, abs=0)
    assert float(player.root.locator(".used:visible").inner_text()) == likelihood[square]


def bust(player, square):
    """Busts, and returns where the ghost was."""
    player.press(player.control("radio", "Bust"))
    press(player, square)
    return tuple(map(int, re.search(r"was at \((\d), (\d)\)", player.text("status")).groups()))


def test_a_whole_game(play, device):
    player, readings = play("ghostbusters", device), []
    check_board(player, readings)
    for square in [(1, 2), (4, 7), (0, 9), (4, 7)]:
        readings.append(probe(player, square))
        check_board(player, readings)
        check_arithmetic(player, readings, square)

    player.press(player.control("radio", "Inspect"))
    press(player, (5, 0))
    check_arithmetic(player, readings, (5, 0))
    player.root.locator("[data-announce]", has_text=player.text("product")).wait_for()

    guess = BOARD.posterior(readings).mode()
    ghost = bust(player, guess)
    assert player.text("status").startswith("Busted" if ghost == guess else "Missed")
    assert player.text("tally") == (
        f"Caught {int(ghost == guess)} of 1; "
        f"the beliefs expected {BOARD.posterior(readings)[guess]:.1f} catches."
    )
    assert "the ghost" in button(player, ghost).aria_snapshot()
    press(player, (0, 0))  # the game is over, so this only inspects
    check_board(player, readings)

    player.press(player.control("button", "New game"))
    check_board(player, [])
    assert player.root.locator(".board:visible .reading:visible, .square.ghost").count() == 0
    check_board(player, [probe(player, (3, 3))])


def test_hidden_beliefs_leak_nowhere_until_the_bust(play, device):
    player = play("ghostbusters", device)
    player.press(player.control("checkbox", "Hide beliefs"))
    readings = [probe(player, square) for square in [(2, 2), (3, 7)]]
    assert player.text("story").endswith(f"Readings here: 1 {readings[-1][1]}.")
    game = player.root.locator(".game")
    assert "%" not in game.aria_snapshot()
    assert not re.search(
        r"\d", "".join(game.locator("[data-show=percent], .arithmetic td").all_text_contents())
    )
    assert len(set(game.locator(".square").evaluate_all("all => all.map(s => s.style.cssText)"))) == 1
    bust(player, (0, 0))
    check_board(player, readings)


def test_pointing_at_a_square_explains_it_and_the_board_is_one_tab_stop(play):
    player = play("ghostbusters")
    readings = [probe(player, (2, 2))]
    button(player, (5, 9)).hover()
    check_arithmetic(player, readings, (5, 9))
    for key in ["End", "ArrowRight", "ArrowUp", "ArrowLeft"]:
        player.page.keyboard.press(key)
    check_arithmetic(player, readings, (1, 8))
    assert player.root.locator(".square[tabindex='0']").text_content().startswith("(1, 8)")
    player.page.keyboard.press("Tab")
    assert player.root.locator(".square:focus").count() == 0


def test_after_1800_probes_beliefs_are_right_and_readings_follow_the_sensor(play):
    player = play("ghostbusters")
    readings = [reading(status) for status in player.root.evaluate(PRESS_MANY, list(range(60)) * 30)]
    check_board(player, readings)
    ghost = bust(player, BOARD.posterior(readings).mode())
    assert player.text("status").startswith("Busted")

    # The least likely square is far below the smallest float, and must not read 0.
    weights = dict.fromkeys(BOARD.squares, Decimal(1))
    for (square, color), times in Counter(readings).items():
        for g, p in BOARD.likelihood(square, color).items():
            weights[g] *= Decimal(p) ** times
    worst = min(weights, key=weights.get)
    press(player, worst)
    assert weights[worst] / weights[ghost] < Decimal("1e-330")
    assert float(Decimal(player.text("after")) * sum(weights.values()) / weights[worst]) == pytest.approx(
        1, rel=5e-4
    )

    for color in BOARD.colors:
        expected = 30 * sum(BOARD.likelihood(square, color)[ghost] for square in BOARD.squares)
        assert sum(c == color for _, c in readings) == pytest.approx(expected, abs=4 * expected**0.5)


def test_the_ghost_hides_anywhere(play):
    ghosts = play("ghostbusters").root.evaluate("""(root) => Array.from({length: 500}, () => {
        for (const part of ["[name=again]", "[value=Bust]", ".square"]) root.querySelector(part).click();
        return [...root.querySelectorAll("button.square")].findIndex((square) => square.matches(".ghost"));
    })""")
    assert set(ghosts) == set(range(60))


def test_without_scripts_there_is_a_worked_game(play):
    player = play("ghostbusters", scripts=False)
    colors = {color[0].upper(): color for color in BOARD.colors}
    letters = player.root.locator(".board:visible .reading").all_text_contents()
    readings = [(square, colors[letter]) for square, letter in zip(BOARD.squares, letters) if letter]
    readings.sort(key=lambda reading: str(reading[0]) in player.text("story"))
    assert len(readings) > 1
    check_board(player, readings)
    check_arithmetic(player, readings, tuple(map(int, re.findall(r"\d", player.text("square")))))
