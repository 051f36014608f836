"""Seeded random models, and answers about them by brute force."""

import random
from itertools import product
from math import prod

import numpy as np

from probkit import BayesNet, Conditional, Distribution


def random_weights(rng, shape, zeros):
    """Rows that sum to 1 along the last axis, with about this share of zeros."""
    weights = rng.random(shape) * (rng.random(shape) >= zeros)
    weights[..., 0] += weights.sum(axis=-1) == 0
    return weights / weights.sum(axis=-1, keepdims=True)


def random_joint(sizes, seed, zeros=0.0):
    domains = {f"V{i}": [f"v{i}_{k}" for k in range(size)] for i, size in enumerate(sizes)}
    return Distribution.from_array(
        domains, random_weights(np.random.default_rng(seed), prod(sizes), zeros).reshape(sizes)
    )


def random_network(size, seed, values=3, reach=None, zeros=0.0, fewest=2):
    """Each variable has up to `values` values, and up to three parents among the `reach` before it."""
    pick, rng = random.Random(seed), np.random.default_rng(seed)
    names = [f"V{i}" for i in range(size)]
    domains = {v: [f"{v.lower()}_{k}" for k in range(pick.randint(fewest, values))] for v in names}
    tables = []
    for i, v in enumerate(names):
        earlier = names[max(0, i - (reach or size)) : i]
        own = {u: domains[u] for u in [*pick.sample(earlier, min(len(earlier), pick.randint(0, 3))), v]}
        array = random_weights(rng, [len(d) for d in own.values()], zeros)
        tables.append((Conditional if len(own) > 1 else Distribution).from_array(own, array))
    return BayesNet(tables)


def worlds(*tables):
    """Every full assignment with the product of the tables' entries, in plain Python."""
    domains = {v: values for table in tables for v, values in table.domains.items()}
    arrays = [(table.domains, table.array) for table in tables]
    found = []
    for values in product(*domains.values()):
        world = dict(zip(domains, values))
        found.append((world, prod(a[tuple(d[v].index(world[v]) for v in d)] for d, a in arrays)))
    return found


def weight(found, **fixed):
    return sum(p for world, p in found if fixed.items() <= world.items())
