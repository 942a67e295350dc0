"""Runs in the browser's worker: a cell of the page, after those above it that it needs.

Each run starts with no names, as a grader's does. So a verdict never rests on deleted code.
"""

import ast
import json
import linecache
import re
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import replace
from io import StringIO
from typing import Any, NoReturn

from autograder.checking.registry import catalogue
from autograder.course.names import idle, names_in
from autograder.notebook import calls
from autograder.notebook.cards import BLUE, GREEN, GREY, RED, Card

_MOST_PRINTED = 20_000
_ABSENT = {
    "sklearn": "scikit-learn",
    "scipy": "SciPy",
    "matplotlib": "Matplotlib",
    "course_lib.plots": "Matplotlib",
    "course_lib.explorers": "Matplotlib",
    "clarabel": "Clarabel",
    "IPython": "IPython",
}
_FOR_A_PAGE = {
    r"Replace `\.\.\.` by a number": "Type a number",
    r"Replace each `\.\.\.` by a number": "Type a number in each box",
    r"run both cells|run its cell, then run this one": "press Check",
    r"(?<=Rename that variable), and restart the kernel": "",
    r"Nothing that has been run defines": "Nothing here or above defines",
    r"(, press Check)": r", and press Check",
}

Cell = dict[str, str]  # its id, its role and its source


class _Lacking:
    """An import hook that notes which of the notebook's libraries were asked for."""

    def __init__(self) -> None:
        self.asked: list[str] = []

    def find_spec(self, name: str, *_: object) -> None:
        if name in _ABSENT:
            self.refuse(_ABSENT[name])

    def refuse(self, library: str) -> NoReturn:
        self.asked.append(library)
        raise ModuleNotFoundError(f"{library} does not run in a browser")


class _StandIn:
    """For a name that the setup cell can't import here. It fails only when it is used."""

    def __init__(self, library: str) -> None:
        self._library = library

    def __call__(self, *_: object, **__: object) -> NoReturn:
        _LACKING.refuse(self._library)

    def __getattr__(self, name: str) -> "_StandIn":
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class _Page(StringIO):
    """What a run shows, in order: text that was printed, and cards."""

    def __init__(self) -> None:
        super().__init__()
        self.outputs: list[dict[str, str]] = []
        self.record: dict[str, Any] = {}
        self.room = _MOST_PRINTED

    def write(self, text: str) -> int:
        if self.room > 0 and text:
            if not self.outputs or "text" not in self.outputs[-1]:
                self.outputs.append({"text": ""})
            self.outputs[-1]["text"] += text[: self.room]
            self.room -= len(text)
            self.outputs[-1]["text"] += "\n(The rest is left out.)" if self.room <= 0 else ""
        return len(text)

    def show(self, card: Card, record: dict[str, Any] | None = None) -> None:
        text = card.text
        for words, better in _FOR_A_PAGE.items():
            text = re.sub(words, better, text)
        rungs = [rung for rung in card.rungs if "in a new cell" not in rung.text]
        self.outputs.append({"html": replace(card, text=text, rungs=rungs).html()})
        self.record = record or self.record


_LACKING = _Lacking()


def start() -> None:
    """Call this once. It loads the exercises, so that the first check needn't."""
    sys.meta_path.insert(0, _LACKING)
    Card.show = lambda card, record=None: _shown.show(card, record)  # type: ignore[method-assign, assignment]
    catalogue()


_shown = _Page()


def run(request: str) -> str:
    """From JSON of the cells `above`, the `cell` and its `check` if it has one, to JSON of the result."""
    global _shown
    asked = json.loads(request)
    cell, check = asked["cell"], asked.get("check")
    names: dict[str, Any] = {"__name__": "__main__"}
    _shown = _Page()
    with redirect_stdout(_shown), redirect_stderr(_shown):
        broken = _prepare(asked["above"], [cell, *filter(None, [check])], names)
    _shown = page = _Page()
    _LACKING.asked.clear()
    with redirect_stdout(page), redirect_stderr(page):
        for card in broken:
            card.show()
        failure = _execute(cell, names)
        if failure and not _LACKING.asked:
            _told(failure, "Your code stopped.").show()
        if check and (not failure or cell["id"] in names):
            failure = _execute(check, names)
            if isinstance(failure, LookupError) and "no exercise called" in str(failure):
                _LACKING.asked.append("a module of your instructor's")
            elif failure and not isinstance(failure, calls.CheckFailed):
                _told(failure, "Not yet.").show()
            elif not page.record:  # an instructor's plain tests, of which some may be hidden
                Card(GREEN, "Correct.", "The tests in this page pass.").show()
    if failure and _LACKING.asked:
        text = (
            f"This needs {_LACKING.asked[0]}, which does not run in a browser. To use that, download "
            "the notebook, which has your work in it."
        )
        card = Card(GREY, "Not checked." if check else "Not run to its end.", text)
        printed = [output for output in page.outputs if "text" in output]
        return json.dumps({"outputs": [*printed, {"html": card.html()}], "passed": False})
    result = {"outputs": page.outputs, "passed": bool(check) and not failure}
    return json.dumps(result | {"solution": _solution(page.record)})


def _prepare(above: list[Cell], wanted: list[Cell], names: dict[str, Any]) -> list[Card]:
    """Run what the wanted cells need. Returns a card for each of the learner's own that fails."""
    sources = dict(enumerate(cell["source"] for cell in [*above, *wanted]))
    given = [i for i, cell in enumerate(above) if cell["role"] == "demonstration"]
    own = [i for i, cell in enumerate(above) if cell["role"] == "answer"]
    unused = idle(sources, given, own)
    running = [i for i in sources if i not in unused]
    used = [names_in(sources[i]) for i in running]
    read = {name for uses in used if uses.exact for name in uses.read}
    cards = []
    for i, cell in ((i, above[i]) for i in running if i < len(above)):
        if cell["role"] == "setup":
            _set_up(cell, names)
        elif (failure := _execute(cell, names)) and i in own:
            lost = (names_in(cell["source"]).bound & read) - names.keys()
            cards += [_told(failure, f"Your {name}, above, fails.") for name in sorted(lost)[:1]]
    return cards


def _set_up(cell: Cell, names: dict[str, Any]) -> None:
    """Its imports go name by name, since some can't be had here."""
    file = _filed(cell)
    for statement in ast.parse(re.sub(r"(?m)^[%!].*", "", cell["source"])).body:
        parts = [statement]
        if isinstance(statement, ast.ImportFrom):
            parts = [ast.ImportFrom(statement.module, [name], 0) for name in statement.names]
        for part in map(ast.fix_missing_locations, parts):
            _LACKING.asked.clear()
            try:
                exec(compile(ast.Module([part], []), file, "exec"), names)
            except ImportError as error:
                library = next(iter(_LACKING.asked), str(error.name))
                names |= dict.fromkeys(names_in(ast.unparse(part)).bound, _StandIn(library))


def _filed(cell: Cell) -> str:
    """A file name under which tracebacks and the tutor find the cell's lines."""
    file, lines = f"cell:{cell['id']}", cell["source"].split("\n")
    linecache.cache[file] = (len(cell["source"]), None, [f"{line}\n" for line in lines], file)
    return file


def _execute(cell: Cell, names: dict[str, Any]) -> BaseException | None:
    """As a notebook does, it prints the value of the last line."""
    file = _filed(cell)
    try:
        tree = ast.parse(cell["source"], file)
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, file, "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), names)
            print("" if value is None else f"{value!r}\n", end="")
    except BaseException as error:  # sys.exit() too
        return error
    return None


def _told(error: BaseException, headline: str) -> Card:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename[:5] == "cell:"]
    lines = traceback.format_list(frames[-5:]) + traceback.format_exception_only(error)
    details = re.sub(r'  File "cell:(.*?)", line', r"\1, line", "".join(lines))
    return Card(RED, headline, "", details=details.rstrip()[:_MOST_PRINTED])


def _solution(record: dict[str, Any]) -> str:
    """The worked solution of an exercise that was attempted, unless the course shows none."""
    global _shown
    _shown = _Page()
    if record.get("attempted"):
        with suppress(ImportError):
            calls.solution(record["exercise"])
    return next((o["html"] for o in _shown.outputs if f"solid {BLUE}" in o["html"]), "")
