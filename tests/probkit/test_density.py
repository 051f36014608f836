from math import hypot, log, pi

import numpy as np
import pytest
from scipy import stats

from probkit.density import Density, Surface

WINDOW = (-10, 10, -10, 10)


def flat(x, y):
    return 0


def test_a_correlated_gaussian():
    gaussian = stats.multivariate_normal((1, -2), [[1, 0.95], [0.95, 1]])
    density = Density(lambda x, y: gaussian.logpdf(np.stack(np.broadcast_arrays(x, y), -1)), window=WINDOW)
    assert density.log_total == pytest.approx(0, abs=1e-6)
    assert density.mean() == pytest.approx((1, -2), abs=1e-5)
    assert density.mode() == pytest.approx((1, -2), abs=1e-5)
    quadrant = 1 / 4 + np.arcsin(0.95) / (2 * pi)
    assert density.prob(lambda x, y: (x > 1) & (y > -2)) == pytest.approx(quadrant, abs=1e-4)


def test_a_spike_far_narrower_than_the_grid():
    density = Density(lambda x, y: -((x - 1.234) ** 2 + (y - 5.678) ** 2) / 2e-12, window=WINDOW, size=10)
    assert density.log_total == pytest.approx(log(2e-12 * pi), abs=1e-6)
    assert density.mean() == pytest.approx((1.234, 5.678), abs=1e-8)


def test_a_thin_ring():
    density = Density(flat, lambda x, y: stats.norm.logpdf(5, np.hypot(x - 1, y), 0.005), window=WINDOW)
    assert density.log_total == pytest.approx(log(2 * pi * 5), abs=1e-5)
    assert density.mean() == pytest.approx((1, 0), abs=1e-4)


@pytest.mark.parametrize("outside", [-np.inf, -1e9])
def test_a_half_disk_with_hard_edges(outside):
    density = Density(lambda x, y: np.where((np.hypot(x, y) < 3) & (y > 0), 0, outside), window=WINDOW)
    assert density.log_total == pytest.approx(log(4.5 * pi), abs=1e-4)
    assert density.mean() == pytest.approx((0, 4 / pi), abs=1e-4)
    assert density.prob(lambda x, y: y < -1) == 0


def test_a_peak_on_the_edge_of_the_window():
    density = Density(lambda x, y: -x - abs(y - 0.3), window=(0, 50, -40, 40))
    assert density.mean() == pytest.approx((1, 0.3), abs=1e-4)
    assert density.mode() == pytest.approx((0, 0.3), abs=1e-4)


def test_the_grid_is_indexed_by_y_then_x():
    surface = Surface(lambda x, y: x + 10 * y, window=(0, 2, 0, 4), size=2)
    assert surface.log_values.tolist() == [[10.5, 11.5], [30.5, 31.5]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Density(window=WINDOW), "one or more functions"),
        (lambda: Density(flat, window=(1, 0, 0, 1)), "left < right"),
        (lambda: Density(flat, window=(0, np.inf, 0, 1)), "finite"),
        (lambda: Density(flat, window=WINDOW, size=2.5), "whole number"),
        (lambda: Density(lambda x, y: np.log(x), window=WINDOW), "NaN"),
        (lambda: Density(lambda x, y: x > y, window=WINDOW), "True/False"),
        (lambda: Density(lambda x, y: hypot(x, y), window=WINDOW), "use numpy"),
        (lambda: Density(lambda x, y: -np.inf, window=WINDOW), "zero all over"),
        (lambda: Density(lambda x, y: -1e14 * (np.hypot(x, y) - 5) ** 2, window=WINDOW), "cannot resolve"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
