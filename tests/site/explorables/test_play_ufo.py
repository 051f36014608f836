import math
import random
import re
from decimal import Decimal

import numpy as np
import pytest

from probkit.ufo import UfoModel

# Each pixel's place in the color map, and the last place. What shows is the canvas, over the opening picture.
LEVELS = """(map) => {
    const { colors } = JSON.parse(map.closest(".explorable").querySelector("script").textContent);
    const code = (red, green, blue) => (red << 16) | (green << 8) | blue;
    const levels = new Map(colors.map((rgb, i) => [code(...rgb), i]));
    const size = map.querySelector("canvas").width;
    const context = new OffscreenCanvas(size, size).getContext("2d");
    for (const layer of map.querySelectorAll("img, canvas")) context.drawImage(layer, 0, 0);
    const { data } = context.getImageData(0, 0, size, size);
    const level = (_, i) => levels.get(code(data[4 * i], data[4 * i + 1], data[4 * i + 2]));
    return [Array.from({ length: size * size }, level).join(), colors.length - 1];
}"""


def levels_of(picture):
    """From 0 to 1."""
    places, last = picture.evaluate(LEVELS)
    return np.array(places.split(","), dtype=int) / last


def point(text):
    return tuple(float(x) for x in re.findall(r"-?[\d.]+", text[text.index("(") :].replace("−", "-")))


def handle(player, name):
    return player.root.get_by_role("button", name=f"{name} at")


def position(player, name):
    return point(handle(player, name).get_attribute("aria-label"))


def slider(player, name):
    return player.root.locator(f"[name={name}]")


def move(player, name, dx, dy):
    """Moves a handle by whole units of the map."""
    if player.device == "keyboard":
        keys = ["ArrowRight" if dx > 0 else "ArrowLeft"] * abs(dx) + [
            "ArrowUp" if dy > 0 else "ArrowDown"
        ] * abs(dy)
        handle(player, name).focus()
        for key in keys * 2:
            player.page.keyboard.press(key)
        player.settle()
    else:
        unit = player.root.locator(".posterior .map").bounding_box()["width"] / 24
        player.drag(handle(player, name), dx * unit, -dy * unit)


def check(player, pictures=True):
    """The numbers and every pixel agree with probkit on the model that the controls show."""
    count = len(player.text("readings").split())
    model = UfoModel(
        mean=position(player, "Prior mean"),
        sd=(player.number("sx"), player.number("sy")),
        noise=player.number("noise"),
        radars=[(0, 0), *(position(player, f"Radar {i + 1}") for i in range(1, count))],
    )
    d = [player.number(f"d{i}") for i in range(count)]
    assert point(player.text("estimate")) == pytest.approx(model.posterior(d).mean(), abs=0.007)
    assert float(Decimal(player.text("evidence")).ln()) == pytest.approx(model.log_evidence(d), abs=1e-3)
    for name in ["prior", "likelihood", "posterior"] if pictures else []:
        levels = levels_of(player.root.locator(f".{name} .map"))
        size = math.isqrt(levels.size)
        axis = 12 * ((2 * np.arange(size) + 1) / size - 1)
        x, y = np.meshgrid(axis, -axis)
        log = (name != "likelihood") * model.log_prior(x, y) + (name != "prior") * model.log_likelihood(
            d, x, y
        )
        assert np.abs(levels - np.exp(log - log.max()).ravel()).max() < 0.01


def test_it_opens_on_the_main_reading_and_resets_to_it(play):
    player = play("ufo")
    assert (player.text("estimate"), player.text("evidence")) == ("(2.93, 2.93)", "0.1268")
    check(player)
    opening = player.root.locator("fieldset").inner_text()
    move(player, "Prior mean", 1, 1)
    player.press(player.control("button", "Add a radar"))
    player.slide(slider(player, "noise"))
    player.press(player.control("button", "Reset"))
    assert player.root.locator("fieldset").inner_text() == opening
    check(player)


def test_moving_the_mean_sliding_and_adding_radars(play, device):
    player = play("ufo", device)
    move(player, "Prior mean", -7, 2)
    assert position(player, "Prior mean") == pytest.approx((-3, 6), abs=0.11)
    assert player.text("dx").startswith("x + ")
    for name in ["d0", "noise", "sx", "sy"]:
        player.slide(slider(player, name))
        assert player.number(name) == float(slider(player, name).input_value())
    check(player)
    for _ in range(2):
        player.press(player.control("button", "Add a radar"))
    x, y = position(player, "Radar 3")
    move(player, "Radar 3", 1, -3)
    assert position(player, "Radar 3") == pytest.approx((x + 1, y - 3), abs=0.11)
    player.slide(slider(player, "d1"))
    check(player)
    assert player.control("button", "Add a radar").is_disabled()
    player.press(player.control("button", "Remove one"))
    assert not handle(player, "Radar 3").is_visible()
    check(player, pictures=False)
    player.hear(player.text("estimate"))


def test_the_pictures_redraw_before_the_drag_ends(play):
    player = play("ufo")
    handle(player, "Prior mean").hover()
    box = handle(player, "Prior mean").bounding_box()
    player.page.mouse.down()
    player.page.mouse.move(box["x"] - 2000, box["y"])
    player.settle()
    assert position(player, "Prior mean")[0] == -11  # it stops at the edge of the map
    check(player)


def test_a_tap_moves_the_mean_and_a_swipe_scrolls_the_page(play):
    player = play("ufo", "touch")
    posterior = player.root.locator(".posterior .map")
    width = posterior.bounding_box()["width"]
    posterior.tap(position={"x": width / 4, "y": width * 3 / 4})
    player.settle()
    assert position(player, "Prior mean") == pytest.approx((-6, -6), abs=0.11)
    player.drag(posterior, 0, -120)
    assert position(player, "Prior mean") == pytest.approx((-6, -6), abs=0.11)


@pytest.mark.parametrize(
    ("shift", "ends"),
    [
        ((0, 0), {"d0": "End", "noise": "Home"}),
        ((-4, -4), {"d0": "End", "noise": "Home", "sx": "Home", "sy": "Home"}),
        ((-4, -4), {"d0": "End", "noise": "Home", "sx": "End", "sy": "End"}),
        ((7, 7), {"d0": "Home", "noise": "Home", "sx": "Home", "sy": "Home"}),
        ((7, -4), {"d0": "End", "noise": "End", "sx": "End", "sy": "Home"}),
        ((0, 0), {"d0": "End", "d1": "Home", "d2": "End", "noise": "Home"}),
    ],
)
def test_the_ends_of_the_sliders(play, shift, ends):
    player = play("ufo", "keyboard")
    move(player, "Prior mean", *shift)
    for name, key in ends.items():
        if slider(player, name).is_hidden():
            player.press(player.control("button", "Add a radar"))
        slider(player, name).press(key)
    player.settle()
    check(player)
    off_the_map = max(map(abs, point(player.text("estimate")))) > 12
    assert ("left the map" in player.root.inner_text()) == off_the_map


def test_the_integral_is_right_for_any_setting_of_the_controls(play, sample_url):
    rng = random.Random(0)

    def setting(low, high):
        return rng.choice([low, high, rng.uniform(low, high), rng.uniform(low, high)])

    def place():
        return [setting(-11, 11), setting(-11, 11)]

    models = [
        {
            "mean": place(),
            "sd": [setting(0.5, 6), setting(0.5, 6)],
            "noise": setting(0.1, 3),
            "radars": [{"at": [0, 0], "d": setting(0, 12)}]
            + [{"at": place(), "d": setting(0, 20)} for _ in range(rng.randrange(3))],
        }
        for _ in range(60)
    ]
    results = play("ufo").page.evaluate(
        "async ([url, models]) => models.map((await import(url)).integrate)",
        [f"{sample_url}scripts/explorables/ufo-density.js", models],
    )
    for model, result in zip(models, results, strict=True):
        radars, d = zip(*((radar["at"], radar["d"]) for radar in model["radars"]))
        ufo = UfoModel(**model | {"radars": radars})
        assert result["logEvidence"] == pytest.approx(ufo.log_evidence(d), abs=1e-3), model
        assert result["mean"] == pytest.approx(ufo.posterior(d, size=2).mean(), abs=2e-3), model


def test_a_sharp_posterior_shows_through_its_marker_and_close_up(play):
    player = play("ufo")
    inset = player.root.locator(".inset")
    assert inset.is_hidden()
    player.control("button", "Add a radar").dblclick()
    slider(player, "noise").fill("0.1")
    player.settle()

    marker = player.root.locator(".mark.estimate")
    box = marker.bounding_box()
    middle = {"x": box["x"] + box["width"] / 2 - 4, "y": box["y"] + box["height"] / 2 - 4}
    marked = player.page.screenshot(clip=middle | {"width": 8, "height": 8})
    marker.evaluate("marker => marker.hidden = true")
    assert player.page.screenshot(clip=middle | {"width": 8, "height": 8}) == marked

    model = UfoModel(mean=(4, 4), sd=(3, 3), noise=0.1, radars=[(0, 0), (9, 9), (-6, 8)])
    d = [player.number(f"d{i}") for i in range(3)]
    x, y = model.posterior(d).mean()
    expected = model.posterior(d, window=(x - 0.75, x + 0.75, y - 0.75, y + 0.75), size=96).values[::-1]
    levels = levels_of(inset)
    assert inset.is_visible()
    assert np.abs(levels - (expected / expected.max()).ravel()).max() <= 0.02
