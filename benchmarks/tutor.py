"""How often a check names the idea or shows the line: python -m benchmarks.tutor [FILE ...]

Each file lists answers, with the keys `exercise`, `source`, `mended` and `kind`. The faulty lines are
those in which `source` differs from `mended`, and those beside a missing one.
"""

import json
import linecache
import math
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from time import process_time
from typing import Any, NamedTuple

import numpy as np

import course_lib
from autograder import Verdict, evaluate
from autograder.checking import find

ANSWERS = Path(__file__).with_name("answers")


class Measured(NamedTuple):
    answer: dict[str, Any]
    verdict: Verdict
    seconds: float

    @property
    def is_located(self) -> bool:
        return bool(
            {*self.verdict.lines} & faulty_lines(self.answer["source"], self.answer["mended"])
        )


def faulty_lines(source: str, mended: str) -> set[int]:
    lines = set()
    for kind, start, end, *_ in SequenceMatcher(
        None, source.split("\n"), mended.split("\n")
    ).get_opcodes():
        if kind != "equal":
            lines |= {start, start + 1} if kind == "insert" else {*range(start + 1, end + 1)}
    return lines


def defined(name: str, source: str) -> Any:
    """The function, as if its text had been run in a notebook's cell."""
    cell = f"<cell {hash(source)}>"
    linecache.cache[cell] = (len(source), None, source.splitlines(keepends=True), cell)
    scope = {"np": np, "math": math, "course_lib": course_lib}
    exec(compile(source, cell, "exec"), scope)
    return scope[name]


def measured(path: Path) -> Iterator[Measured]:
    for answer in json.loads(path.read_text(encoding="utf-8")):
        function, start = defined(answer["exercise"], answer["source"]), process_time()
        yield Measured(answer, evaluate(answer["exercise"], function), process_time() - start)


def figures(results: list[Measured]) -> dict[str, str]:
    wrong = [r for r in results if r.answer["kind"] != "right"]
    shown = [r for r in wrong if r.verdict.lines]
    rules = [r.seconds for r in wrong if find(r.answer["exercise"]).name in dir(course_lib)]

    def share(count: int, among: list[Measured]) -> str:
        return f"{count} of {len(among)}, {count / max(1, len(among)):.0%}"

    refused = sum(not r.verdict.passed for r in results if r.answer["kind"] == "right")
    return {
        "The idea is named, or the faulty line is shown": share(
            sum(r.is_located or bool(r.verdict.mistakes) for r in wrong), wrong
        ),
        "The faulty line is shown": share(sum(r.is_located for r in wrong), wrong),
        "Lines are shown, and all are innocent": share(sum(not r.is_located for r in shown), shown),
        "Right answers refused, wrong ones passed": f"{refused}, {sum(r.verdict.passed for r in wrong)}",
        "Seconds on a one-step rule: median, 95 %": "{:.2f}, {:.2f}".format(
            *np.percentile(rules, [50, 95])
        ),
    }


if __name__ == "__main__":
    for path in [*map(Path, sys.argv[1:])] or sorted(ANSWERS.glob("*.json")):
        print(f"\n| {path.name} | |\n| --- | --- |")
        for what, figure in figures([*measured(path)]).items():
            print(f"| {what} | {figure} |")
