"""The numbers in a table: checked on the way in, free of float noise on the way out."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

import numpy as np

from .kernel import Array

Number = float | Fraction


def checked(entries: Any, row: Callable[[int], str]) -> Array:
    """A private copy as booleans, Fractions or floats. `row` names an entry that is refused."""
    array = np.array(entries, order="C")
    if array.dtype.kind not in "biuf":
        array = np.array(entries, object)
        kinds = set(map(type, array.flat))
        if strange := {kind for kind in kinds if not issubclass(kind, Real | Decimal | np.bool_)}:
            i = next(i for i, entry in enumerate(array.flat) if type(entry) in strange)
            raise ValueError(f"The entry for {row(i)} is {array.flat[i]!r}. Write a number, such as 0.25.")
        if all(issubclass(kind, bool | np.bool_) for kind in kinds):
            array = array.astype(bool)
        elif Fraction in kinds and all(issubclass(kind, Rational) for kind in kinds):
            array = fractions(array)
        else:
            with np.errstate(invalid="ignore"):  # an int may be too large for a float
                array = np.where(array > 1e300, np.inf, array).astype(float)
    elif array.dtype != bool:
        array = array.astype(float, copy=False)
    if not (array.min() >= 0 and array.max() <= 1e300):  # NaN fails both
        i = int(np.argmin((array >= 0) & (array <= 1e300)))
        raise ValueError(f"The entry for {row(i)} is {array.flat[i]}. Entries must be from 0 to 1e300.")
    return array


def tidy(entry: Any) -> Any:
    """An entry as a Python number, with 0.6000000000000001 back at 0.6."""
    if isinstance(entry, float):
        short = float(f"{entry:.12g}")
        return short if abs(short - entry) <= 1e-15 * short else float(entry)
    return bool(entry) if isinstance(entry, np.bool_) else entry


def fraction(entry: Any) -> Fraction:
    """The fraction that a float stands for: 0.1 is 1/10, and 0.3333333333333333 is 1/3."""
    if not isinstance(entry, float):
        return entry if isinstance(entry, Fraction) else Fraction(int(entry))
    if float(f"{entry:.12g}") != entry:
        simple = Fraction(entry).limit_denominator(10**7)
        if abs(simple - entry) <= 1e-15 * entry:
            return simple
    return Fraction(repr(tidy(entry)))


def fractions(array: Array) -> Array:
    """Every entry as a Fraction."""
    return np.array([fraction(entry) for entry in array.ravel().tolist()], object).reshape(array.shape)
