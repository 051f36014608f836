"""Every reference answer about a table, by each route that probkit offers."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from probkit import BayesNet, examples, parse_table

TABLES = json.loads((Path(__file__).parents[1] / "answers.json").read_text(encoding="utf-8"))["tables"]
CASES = [(name, question) for name, entry in TABLES.items() for question in entry["answers"]]
EXAMPLES = {
    "weather": examples.weather,
    "events_quiz": examples.xy_events,
    "later_quizzes": examples.xy,
    "seasons": examples.seasons,
    "ground_joint": examples.forecast * examples.ground,
    "meningitis_joint": examples.meningitis * examples.stiff_neck,
    "admissions": examples.admissions,
}


def chain(joint):
    order = joint.variables
    return BayesNet(joint.conditional(v, given=order[:i]) for i, v in enumerate(order))


@pytest.mark.parametrize(("name", "question"), CASES)
def test_reference_answer(name, question):
    text, right = TABLES[name]["table"], TABLES[name]["answers"][question]
    right = {k: Fraction(p) for k, p in right.items()} if isinstance(right, dict) else Fraction(right)
    read = dict if isinstance(right, dict) else lambda number: number
    for joint in parse_table(text), EXAMPLES[name]:
        for model in joint, chain(joint):
            assert read(model.ask(question)) == pytest.approx(right, rel=1e-12)
        for model in joint.exact(), chain(joint.exact()), parse_table(text, exact=True):
            assert read(model.explain(question).answer) == right


def test_sprinkler_has_the_published_answers():
    questions = "P(+w)", "P(+s | +w)", "P(+r | +w)", "P(+s | +w, +r)"
    assert [round(examples.sprinkler.ask(q), 4) for q in questions] == [0.6471, 0.4298, 0.7079, 0.1945]


def test_commute_has_the_three_beliefs_of_the_syllabus():
    evidence = "-a", "-a, early", "-a, early, rain"
    answers = [examples.commute.exact().ask(f"P(on_time | {e})") for e in evidence]
    assert answers == [Fraction(90, 100), Fraction(95, 100), Fraction(80, 100)]


def test_other_examples():
    assert [snapshot.total() for snapshot in examples.snapshots] == [0.99, 1.0, 1.03]
    assert examples.weather_counts.normalize()["cold", "rain"] == 0.3
    allowed = (examples.weather.exact() * examples.weather_rules).normalize()
    assert list(dict(allowed).values()) == [Fraction(4, 7), 0, 0, Fraction(3, 7)]
    assert examples.dentist["+t", "+k", "+c"] == 0.108
