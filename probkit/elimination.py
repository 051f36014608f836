"""Variable elimination: sum each hidden variable out as early as possible."""

from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from math import prod
from typing import NamedTuple

from . import kernel
from .kernel import Axes, Factor
from .variables import check_size


class Elimination(NamedTuple):
    """One step: the factors that mention a variable, multiplied, with that variable summed out."""

    variable: str | None  # None in the last step, which multiplies what is left
    factors: list[Factor]
    result: Factor
    entries: int


Plan = list[tuple[str | None, Axes, int]]  # each variable, the axes left without it, the entries touched


def plan(factors: Iterable[Factor], keep: Axes, sizes: Mapping[str, int]) -> Plan:
    """An order that always takes the variable with the smallest product. It allocates no table."""
    size = sizes.__getitem__
    near: dict[str, set[str]] = {}  # the variables that share a factor with each, itself included
    for factor in factors:
        for v in factor.axes:
            if v in near:
                near[v].update(factor.axes)
            elif v not in keep:
                near[v] = set(factor.axes)
    cost = {v: prod(map(size, scope)) for v, scope in near.items()}
    queue = [(entries, v) for v, entries in cost.items()]
    heapify(queue)
    steps: Plan = []
    while cost:
        entries, v = heappop(queue)
        if cost.get(v) != entries:  # its cost has changed since
            continue
        check_size(entries, "A step of this elimination")
        del cost[v]
        scope = near[v]
        scope.remove(v)
        steps.append((v, tuple(sorted(scope)), entries))
        for u in scope:
            if u in cost:
                cost[u] = cost[u] // size(v) * prod(map(size, scope - near[u]))
                near[u] |= scope
                near[u].remove(v)
                heappush(queue, (cost[u], u))
    return [*steps, (None, keep, prod(map(size, keep)))]


def eliminate(factors: Iterable[Factor], steps: Plan, quick: bool, trace: list[Elimination] | None) -> Factor:
    """Carry out a plan. Each factor waits in the bucket of the first of its variables to go."""
    turn = {v: i for i, (v, _, _) in enumerate(steps)}
    last = turn[None]
    turn.update(dict.fromkeys(steps[last][1], last))
    buckets: list[list[Factor]] = [[] for _ in steps]
    for factor in factors:
        buckets[min(map(turn.__getitem__, factor.axes), default=last)].append(factor)
    for i, (variable, keep, entries) in enumerate(steps):
        bucket, buckets[i] = buckets[i], []
        if quick and entries <= kernel.SMALL:
            result = kernel.sum_product(bucket, keep)
        else:
            result = kernel.sum_to(kernel.product(bucket), keep)
        buckets[min(map(turn.__getitem__, keep), default=last)].append(result)
        if trace is not None:
            trace.append(Elimination(variable, bucket, result, entries))
    return result
