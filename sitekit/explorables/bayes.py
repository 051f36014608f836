"""Bayes' rule on the meningitis figures, as a formula and as a population of dots."""

import math
from typing import Any

from probkit.examples import meningitis, stiff_neck

# Where the sliders stop: finely near 0 and 1, where Bayes' rule holds its surprises.
_RARE = [0, 0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03]
STOPS = [*_RARE, *(n / 20 for n in range(1, 20)), 0.98, 0.99, 0.999, 1]
FEWEST = 4.5  # the population grows until the groups that matter round to at least five people
MOST_DOTS = 2500


def context() -> dict[str, Any]:
    """The three probabilities, what follows from them, and a population large enough to show it."""
    joint = (meningitis * stiff_neck).normalize()
    prior = meningitis["+m"]
    rarest = min(p for _, p in joint.select(S="+s").items() if p)
    people = next(10**k for k in range(3, 20) if 10**k * rarest > FEWEST)
    counts = [
        people * joint.prob(M=m, S=s) for m, s in [("+m", "-s"), ("+m", "+s"), ("-m", "+s"), ("-m", "-s")]
    ]
    missed, sick, well, clear = map(round, counts)
    each = next(10**k for k in range(20) if (sick + well) / 10**k <= MOST_DOTS)
    return {
        "data": {"stops": STOPS, "smallest": 1e-6, "fewest": FEWEST, "mostDots": MOST_DOTS},
        "prior": prior,
        "hit": stiff_neck.given(M="+m")["+s"],
        "alarm": stiff_neck.given(M="-m")["+s"],
        "found": joint.prob(M="+m", S="+s"),
        "evidence": joint.prob(S="+s"),
        "posterior": meningitis.update(stiff_neck, S="+s")["+m"],
        "people": people,
        "counts": {"missed": missed, "sick": sick, "well": well, "clear": clear},
        "each": each,
        "everyone": _crowd([count * 1000 / people for count in counts]),
        "stiff": _crowd([sick / each, well / each]),
    }


def _crowd(groups: list[float]) -> dict[str, Any]:
    """Groups of dots in reading order. Each group's shape covers all the dots up to its last."""
    total = round(sum(groups), 6)
    cols = max(10, math.ceil(math.sqrt(1.6 * total)))
    ends = [divmod(round(sum(groups[: i + 1]), 6), cols) for i in range(len(groups))]
    return {
        "box": f"0 0 {cols} {math.ceil(total / cols)}",
        "shapes": [f"M0 0H{cols}V{rows:g}H{rest:g}v1H0Z" for rows, rest in ends],
    }
