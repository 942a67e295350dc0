"""The global names that a cell binds and reads, found without running it."""

import re
import symtable
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple


class Names(NamedTuple):
    bound: frozenset[str]
    read: frozenset[str]
    exact: bool  # False for a cell with magics or a syntax error, which is only scanned


@lru_cache(maxsize=512)
def names_in(source: str) -> Names:
    try:
        with warnings.catch_warnings(action="ignore"):
            symbols = list(_globals(symtable.symtable(source, "<cell>", "exec")))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        found = re.findall(r"^(?:def|class) +(\w+)|^(\w+) *=(?!=)", source, re.M)
        return Names(frozenset(map("".join, found)), frozenset(re.findall(r"\w+", source)), False)
    bound = frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported())
    updated = re.findall(r"\b(\w+) *(?:[-+*/@%&|^]|\*\*|//)=", source)  # `x += 1` reads x too
    read = frozenset(s.get_name() for s in symbols if s.is_referenced()) | (bound & set(updated))
    return Names(bound, read, True)


def _globals(table: symtable.SymbolTable, top: bool = True) -> Iterator[symtable.Symbol]:
    yield from (symbol for symbol in table.get_symbols() if top or symbol.is_global())
    for child in table.get_children():
        yield from _globals(child, top=False)
