"""The laws of probability on seeded random tables, against brute force."""

import pickle
import random
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import prod

import numpy as np
import pytest

from probkit import Conditional, Distribution, Table
from probkit.examples import dentist, forecast, ground, seasons, traffic, weather
from tests.models import random_joint, weight, worlds


@pytest.fixture(params=range(30))
def case(request):
    rng = random.Random(request.param)
    joint = random_joint([rng.randint(1, 3) for _ in range(4)], request.param, zeros=0.2)
    return rng, joint.exact() if request.param % 3 == 0 else joint, worlds(joint)


def test_queries_match_brute_force(case):
    rng, joint, found = case
    asked = rng.sample(joint.variables, 2)
    evidence = {v: rng.choice(joint.domains[v]) for v in rng.sample(joint.variables, rng.randint(0, 3))}
    z = weight(found, **evidence)
    assert joint.prob(evidence) == pytest.approx(z)
    if not z:
        with pytest.raises(ValueError, match="probability 0"):
            joint.query(asked, given=evidence)
        return
    answer = joint.query(asked, given=evidence)
    assert answer.variables == tuple(asked)
    matching = [(world, p) for world, p in found if evidence.items() <= world.items()]
    for outcome, p in answer.items():
        assert p == pytest.approx(weight(matching, **dict(zip(asked, outcome))) / z)


def test_an_event_is_the_sum_of_its_outcomes(case):
    rng, joint, found = case
    a, b = rng.choice(joint.domains["V1"]), rng.choice(joint.domains["V3"])
    right = sum(p for world, p in found if world["V1"] == a or world["V3"] != b)
    assert joint.prob(lambda V3, V1: a == V1 or b != V3) == pytest.approx(right)
    assert joint.prob(lambda **world: world["V1"] == a or world["V3"] != b) == pytest.approx(right)


def test_the_chain_rule_multiplies_back_from_either_end(case):
    rng, joint, found = case
    order = rng.sample(joint.variables, 4)
    factors = [joint.conditional(v, given=order[:i]) for i, v in enumerate(order)]
    for first, *rest in factors, factors[::-1]:
        rebuilt = prod(rest, start=first)
        assert type(rebuilt) is Distribution
        assert [rebuilt.prob(world) for world, _ in found] == pytest.approx([p for _, p in found])


def test_bayes_rule_reverses_a_conditional(case):
    _, joint, found = case
    seen = max(found, key=lambda pair: pair[1])[0]["V2"]
    answer = joint.marginal("V0").update(joint.conditional("V2", given="V0"), V2=seen)
    assert dict(answer) == pytest.approx(
        {x: weight(found, V0=x, V2=seen) / weight(found, V2=seen) for x in answer}
    )


@pytest.mark.parametrize("sizes", [[2] * 15, [3, 1, 7, 2, 5, 4, 2, 9], [200, 3, 70], [2, 5000]])
def test_large_sums_match_numpy(sizes):
    joint, rng = random_joint(sizes, seed=1), random.Random(2)
    for _ in range(60):
        axes = rng.sample(range(len(sizes)), len(sizes))
        asked, seen = axes[: rng.randint(1, 2)], axes[2 : 2 + rng.randint(0, 3)]
        selected = joint.array[
            tuple(slice(-1, None) if i in seen else slice(None) for i in range(len(sizes)))
        ]
        right = np.einsum(selected, range(len(sizes)), asked)
        evidence = {f"V{i}": joint.domains[f"V{i}"][-1] for i in seen}
        shuffled = joint.marginal(rng.sample(joint.variables, len(sizes)))  # a view in another order
        assert np.allclose(
            shuffled.query([f"V{i}" for i in asked], evidence).array, right / right.sum(), rtol=1e-12
        )


def test_a_query_does_not_copy_the_table():
    joint = random_joint([2] * 18, seed=0)
    tracemalloc.start()
    joint.query(["V17", "V3"], given={"V16": "v16_0"})
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < joint.array.nbytes / 2


def test_seasons_factors_in_all_six_orders():
    for a, b, c in permutations("STW"):
        rebuilt = seasons.marginal(a) * seasons.conditional(b, a) * seasons.conditional(c, (a, b))
        assert rebuilt == seasons
        assert rebuilt.prob(S="winter", T="cold", W="rain") == pytest.approx(0.2)


def test_independence():
    assert not weather.independent("T", "W")
    apart = weather.marginal("T") * weather.marginal("W")
    assert list(dict(apart).values()) == [0.3, 0.2, 0.3, 0.2]
    assert apart != weather
    assert apart.independent("T", "W")
    assert (apart * Distribution("C", {0: 0.3, 1: 0.7})).exact().independent(["T", "C"], "W")
    assert dentist.independent("Toothache", "Catch", given="Cavity")
    assert not dentist.independent("Toothache", "Catch")
    assert traffic.independent("T", "U", given=["R"])
    assert weather.independent("T", "W", tolerance=0.7)


def test_dependence_among_rare_events_counts():
    rare = Distribution(("A", "B"), {(1, 1): 1e-12, (0, 0): 1 - 1e-12})
    assert not rare.independent("A", "B")


def test_samples_follow_the_table_and_the_seed():
    draws = weather.sample(20_000, seed=0)
    assert draws == weather.sample(20_000, seed=0) != weather.sample(20_000, seed=1)
    shares = {outcome: n / 20_000 for outcome, n in Counter(draws).items()}
    assert shares == pytest.approx(dict(zip(weather, [0.4, 0.1, 0.2, 0.3])), abs=0.015)
    assert Distribution("G", {(0, 0): 0, (0, 1): 1}).sample(2) == [(0, 1), (0, 1)]


def test_reading_a_table():
    assert weather.mode() == ("hot", "sun")
    assert forecast.mode() == "sun"
    assert weather.marginal("W")["sun"] == weather.prob(W="sun") == 0.6
    assert dict(weather.sum_out("T")) == {"sun": 0.6, "rain": 0.4}
    assert dict(weather.given(T="cold")) == dict(weather.given(lambda T: T != "hot").marginal("W"))
    assert ground["rain", "wet"] == ground["rain"]["wet"] == ground.given(W="rain")["wet"] == 0.7
    assert pickle.loads(pickle.dumps(ground)).parents == ("W",)
    assert Distribution("G", {(0, 0): 0.25, (0, 1): 0.75})[0, 1] == 0.75


@pytest.mark.parametrize("right", ["1/10", "1/3", "2/7", "1/1000000007", "256/2263", "123456789/1000000000"])
def test_exact_recovers_the_fraction(right):
    entry = Table("X", {"x": float(Fraction(right))}).exact()["x"]
    assert isinstance(entry, Fraction)
    assert entry == Fraction(right) or (right == "1/1000000007" and abs(entry / Fraction(right) - 1) < 1e-15)


def test_fractions_stay_fractions():
    assert forecast.exact().update(ground.exact(), D="dry")["sun"] == Fraction(12, 13)
    assert Table("X", {"a": Fraction(1, 2), "b": 1}).normalize()["a"] == Fraction(1, 3)
    assert isinstance((forecast.exact() * ground)["sun", "wet"], float)


def test_update_with_a_parent_outside_the_prior():
    alarm = Conditional.from_array(
        {"W": ["sun", "rain"], "Mode": ["on", "off"], "A": ["+a", "-a"]},
        [[[0.1, 0.9], [0, 1]], [[0.6, 0.4], [0, 1]]],
    )
    assert forecast.update(alarm, Mode="on", A="+a")["rain"] == pytest.approx(0.12 / 0.2)
    with pytest.raises(ValueError, match="depends on Mode"):
        forecast.update(alarm, A="+a")
