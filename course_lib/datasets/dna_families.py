"""Which of the DNA sequences overlap."""

from collections.abc import Iterable
from importlib.resources import files

import numpy as np

from course_lib._types import Array


def promoter_families(sequences: Iterable[str]) -> Array:
    """A number for each of the given strings of `promoters()`, the same for those that overlap.

    Two strings are of one family if they share 12 letters in a row, directly or through others.
    """
    text = files("course_lib.datasets").joinpath("promoters.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in text.splitlines() if not line.startswith("#"))
    family_of = {sequence: int(family) for _, family, sequence in rows}
    try:
        return np.array([family_of[sequence] for sequence in sequences])
    except KeyError as unknown:
        raise ValueError(f"{unknown} is not one of the strings of `promoters()`.") from None
