"""Numbers as grade files hold them, with either decimal mark."""

import re

_GROUPED = r"[0-9]{1,3}(?:[., \xa0\u202f'’][0-9]{3})+[.,][0-9]+"
_NUMBER = re.compile(rf"{_GROUPED}|[0-9]*[.,]?[0-9]+|[0-9](?:[.,][0-9]+)?[Ee][+-][0-9]{{1,2}}")


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def value(number: str) -> float:
    """The last point or comma is the decimal mark."""
    if "e" in number.lower():
        return float(number.replace(",", "."))
    whole, mark, decimals = number.replace(",", ".").rpartition(".")
    return float(re.sub("[^0-9]", "", whole) + mark + decimals)
