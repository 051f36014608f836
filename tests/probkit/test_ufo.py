import json
import subprocess
import sys
from math import exp, hypot, inf, log, nan, pi
from pathlib import Path

import numpy as np
import pytest
from scipy import optimize, special, stats

from probkit.ufo import UfoModel

ANSWERS = json.loads((Path(__file__).parents[1] / "answers.json").read_text())["ufo"]


def gauss_rule(low, high, panels):
    nodes, weights = np.polynomial.legendre.leggauss(20)
    half = (high - low) / panels / 2
    centers = low + half * (2 * np.arange(panels) + 1)
    return (centers[:, None] + half * nodes).ravel(), np.tile(half * weights, panels)


def rice(mean, sd, noise, d):
    """Evidence, mean and mode for a round prior, under which the distance has a Rice distribution."""
    away, width = hypot(*mean), (sd**-2 + noise**-2) ** -0.5
    peak = (away / sd**2 + d / noise**2) * width**2
    reach = 12 * width if peak > 0 else min(12 * width, 60 * width**2 / -peak)
    r, weights = gauss_rule(max(0, peak - reach), max(0, peak) + reach, 20)
    k = r * away / sd**2
    logs = np.log(r / sd**2 * special.i0e(k)) - (r - away) ** 2 / (2 * sd**2) + stats.norm.logpdf(d, r, noise)
    total = special.logsumexp(logs, b=weights)
    along = np.average(r * special.i1e(k) / special.i0e(k), weights=weights * np.exp(logs - logs.max()))
    return total, np.multiply(mean, along / away), np.multiply(mean, max(peak, 0) / away)


def brute_force(ufo, readings, windows):
    """Evidence and mean from dense grids over windows that hold all the probability."""
    parts = []
    for left, right, bottom, top in windows:
        (x, wx), (y, wy) = gauss_rule(left, right, 30), gauss_rule(bottom, top, 30)
        x, y = np.meshgrid(x, y)
        logs = stats.norm.logpdf(x, ufo.mean[0], ufo.sd[0]) + stats.norm.logpdf(y, ufo.mean[1], ufo.sd[1])
        for (a, b), d in zip(ufo.radars, readings):
            logs += stats.norm.logpdf(d, np.hypot(x - a, y - b), ufo.noise)
        parts.append([x, y, logs + np.log(np.outer(wy, wx))])
    x, y, logs = np.hstack(parts)
    shares = special.softmax(logs)
    return special.logsumexp(logs), ((shares * x).sum(), (shares * y).sum())


def least_squares(ufo, readings):
    """The mode and the standard deviations about it, from an optimizer started all over the map."""

    def misses(p):
        distances = np.hypot(*(p - np.array(ufo.radars)).T)
        return np.r_[(p - ufo.mean) / ufo.sd, (distances - readings) / ufo.noise]

    starts = np.random.default_rng(0).uniform(-15, 15, (8, 2))
    fits = [optimize.least_squares(misses, p, method="lm", xtol=1e-15, ftol=1e-15) for p in starts]
    best = min(fits, key=lambda fit: fit.cost)
    return best.x, np.sqrt(np.diag(np.linalg.inv(best.jac.T @ best.jac)))


def assert_matches(posterior, log_evidence, mean, mode=None):
    assert posterior.log_total == pytest.approx(log_evidence, abs=1e-8, rel=1e-14)
    assert posterior.mean() == pytest.approx(mean, abs=1e-3)
    assert mode is None or posterior.mode() == pytest.approx(mode, abs=1e-3)


@pytest.mark.parametrize("case", ANSWERS)
def test_reference_answers(case):
    ufo = UfoModel(case["mean"], case["sd"], case["noise"])
    assert ufo.log_evidence(case["d"]) == pytest.approx(case["log_evidence"], abs=1e-8)
    assert ufo.posterior(case["d"]).mean() == pytest.approx(case["posterior_mean"], abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_round_priors_against_the_rice_distribution(seed):
    rng = np.random.default_rng(seed)
    sd, noise, scale = 10 ** rng.uniform([-2, -3.5, -1], [2.5, 2, 2.5])
    mean = rng.normal(0, scale, 2)
    d = rng.choice([200, -0.3, -5, 0, 5, hypot(*mean)])
    assert_matches(UfoModel(mean, (sd, sd), noise).posterior(d, size=2), *rice(mean, sd, noise, d))


@pytest.mark.parametrize(
    "case",
    [((-5.4, -6.3), 165, 48, -0.3), ((4, 3), 1e5, 0.5, 5), ((0.07, 0.01), 650, 50, 920)],
    ids=["peak beside the radar", "almost flat prior", "almost flat ring"],
)
def test_peaks_that_are_hard_to_find(case):
    mean, sd, noise, d = case
    assert_matches(UfoModel(mean, (sd, sd), noise).posterior(d), *rice(*case))


@pytest.mark.parametrize("seed", range(8))
def test_several_precise_radars_that_may_disagree(seed):
    rng = np.random.default_rng(seed)
    radars = np.array([(-9, -8), (10, -7), (0, 11)]) + rng.normal(size=(3, 2))
    ufo = UfoModel(rng.normal(size=2), rng.uniform(1, 5, 2), 10 ** rng.uniform(-3.5, -1), radars)
    readings = ufo.simulate(1, seed)[0] + seed % 2 * rng.normal(0, 0.5, 3)
    (x, y), (a, b) = least_squares(ufo, readings)
    window = x - 12 * a, x + 12 * a, y - 12 * b, y + 12 * b
    assert_matches(ufo.posterior(readings), *brute_force(ufo, readings, [window]), (x, y))


@pytest.mark.parametrize(
    ("ufo", "readings", "windows"),
    [
        # Two spots, from two radars and from a prior that is almost a line.
        (
            UfoModel((4, 1), (3, 3), 0.001, [(0, 0), (6, 0)]),
            [5, 5],
            [(2.98, 3.02, 3.98, 4.02), (2.98, 3.02, -4.02, -3.98)],
        ),
        (
            UfoModel((3, 9), (0.001, 50), 0.002),
            [5],
            [(2.99, 3.01, 3.96, 4.04), (2.99, 3.01, -4.04, -3.96)],
        ),
        (
            UfoModel((3, 9), (0.001, 50), 50),
            [5],
            [(2.99, 3.01, a, b) for a, b in [(-400, -9), (-9, 9), (9, 400)]],
        ),
        (UfoModel((900, -40), (2, 0.1), 0.5), [5], [(50, 65, -40, -15)]),
    ],
)
def test_hard_cases_against_brute_force(ufo, readings, windows):
    assert_matches(ufo.posterior(readings), *brute_force(ufo, readings, windows))


def test_the_mode_is_the_higher_of_two_nearly_equal_spots():
    for side in 1, -1:
        ufo = UfoModel((3, side * 1e-4), (3, 3), 0.01, [(0, 0), (6, 0)])
        assert ufo.posterior([5, 5]).mode() == pytest.approx((3, side * 4), abs=1e-3)


def test_a_prior_centered_on_the_radar_gives_a_ring():
    posterior = UfoModel(mean=(0, 0)).posterior(5)
    assert posterior.mean() == pytest.approx((0, 0), abs=1e-9)
    assert hypot(*posterior.mode()) == pytest.approx(5 * 9 / 9.25, abs=1e-3)
    assert posterior.prob(lambda x, y: y > 2 * x) == pytest.approx(0.5, abs=1e-3)


def test_the_plug_in_is_not_the_evidence():
    assert exp(UfoModel().log_plug_in(5)) == pytest.approx(0.3367, abs=5e-5)
    assert exp(UfoModel().log_evidence(5)) == pytest.approx(0.1268, abs=5e-5)


def test_the_grids_hold_the_densities():
    ufo, window = UfoModel((1, 2), (3, 4), 0.7), (-9, 9, -8, 12)
    prior, likelihood, posterior = ufo.prior(window), ufo.likelihood(5, window), ufo.posterior(5, window)
    x, y = np.meshgrid(prior.x, prior.y)
    assert np.allclose(prior.values, stats.norm.pdf(x, 1, 3) * stats.norm.pdf(y, 2, 4), atol=0)
    assert np.allclose(likelihood.values, stats.norm.pdf(5, np.hypot(x, y), 0.7), atol=0)
    product = prior.values * likelihood.values
    assert np.allclose(posterior.values, product / (product.mean() * 18 * 20), rtol=1e-4, atol=0)
    assert_matches(prior, 0, (1, 2), (1, 2))
    assert ufo.log_prior(1, 2) == pytest.approx(-log(2 * pi * 12))


def test_a_window_changes_no_number():
    assert UfoModel().posterior(5, window=(50, 51, 0, 1), size=2).mean() == UfoModel().posterior(5).mean()


def test_simulated_readings_follow_the_evidence():
    ufo = UfoModel((-2, 7), (1, 4), 0.3, [(1, 1)])
    heights, edges = np.histogram(ufo.simulate(400_000, seed=0), np.arange(0, 30, 0.2), density=True)
    assert heights[::5] == pytest.approx([exp(ufo.log_evidence(d + 0.1)) for d in edges[:-1:5]], abs=0.004)
    assert UfoModel(radars=[(0, 0), (1, 1)]).simulate(7).shape == (7, 2)


def test_the_models_work_without_matplotlib():
    code = """
import sys
from probkit.ghostbusters import Board
from probkit.ufo import UfoModel
Board().posterior([((0, 0), "red")]), UfoModel().posterior(5).mode()
assert "matplotlib" not in sys.modules and "scipy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: UfoModel(sd=(3, 0)), "above 0"),
        (lambda: UfoModel(noise=-1), "above 0"),
        (lambda: UfoModel(noise=nan), "noise must be"),
        (lambda: UfoModel(sd=3), "sd must be two"),
        (lambda: UfoModel(mean=(inf, 0)), "mean must be"),
        (lambda: UfoModel(radars=[]), "radars must be"),
        (lambda: UfoModel(radars=[(0, 0), (1,)]), "radars must be"),
        (lambda: UfoModel().log_evidence(nan), "d must be"),
        (lambda: UfoModel().posterior("5"), "d must be"),
        (lambda: UfoModel(radars=[(0, 0), (1, 1)]).posterior(5), "one for each radar"),
        (lambda: UfoModel().posterior(5, size=100_000), "5,000"),
        (lambda: UfoModel().simulate(10**9), "10,000,000"),
        (lambda: UfoModel(noise=1e-14).log_evidence(5), "too fine"),
        (lambda: UfoModel().posterior(1e7).mean(), "Rounding"),
        (lambda: UfoModel(noise=1e-5, sd=(1e-5, 1e-5)).log_evidence(200), "rounding"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
