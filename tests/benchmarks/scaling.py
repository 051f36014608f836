"""How each call's time grows: at the course's size, and at 10 and 1,000 times that."""

from functools import partial
from statistics import median

from probkit import BayesNet, Conditional, Distribution, parse_table

from ..models import random_joint, random_network
from .timing import seconds

SCALES = 1, 10, 1000


def calls(scale):
    """Work on a joint of 8 × scale rows and a network of 4 × scale variables."""
    joint, net = random_joint([2 * scale, 2, 2], seed=0), random_network(4 * scale, seed=0, reach=6)
    prior, likelihood = joint.marginal("V0"), joint.conditional("V1", given="V0")
    entries, rows = dict(joint), {x: dict(likelihood[x]) for x in prior}
    text = "V0,V1,V2,P\n" + "\n".join(f"{','.join(outcome)},{p!r}" for outcome, p in entries.items())
    records = [dict(zip(joint.variables, outcome)) for outcome in joint]
    question = f"P(V0 | {net.domains[net.variables[-1]][0]})"
    evidence = dict(zip(net.variables[1::2], net.sample(1, seed=0)[0][1::2]))
    return {
        "Distribution(...)": partial(Distribution, joint.variables, entries),
        "Conditional(...)": partial(Conditional, "V1", "V0", rows),
        "parse_table": partial(parse_table, text),
        "from_records": partial(Distribution.from_records, records),
        "ask": partial(joint.ask, "P(V1 | v2_0 OR v0_1)"),
        "explain, printed": lambda: str(joint.explain("P(V0 | v2_0)")),
        "prob of a function": partial(joint.prob, lambda V0, V1: V0 == "v0_0" or V1 == "v1_1"),
        "update": partial(prior.update, likelihood, V1="v1_0"),
        "independent": partial(joint.independent, "V1", "V2", given="V0"),
        "sample, as many as rows": partial(joint.sample, len(joint), seed=0),
        "display as HTML": joint._repr_html_,
        "BayesNet(...)": partial(BayesNet, net.tables.values()),
        "network's first query": lambda: BayesNet(net.tables.values()).query("V0", evidence),
        "network ask": partial(net.ask, question),
        "network explain, printed": lambda: str(net.explain(question)),
        "network sample of 100": partial(net.sample, 100, seed=0),
    }


def times():
    """The name of each call, with its median seconds at each scale."""
    sizes = [calls(scale) for scale in SCALES]
    return {name: [median(seconds(size[name]) for _ in range(5)) for size in sizes] for name in sizes[0]}
