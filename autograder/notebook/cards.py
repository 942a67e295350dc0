"""The small cards that checks and hints show, each with a plain-text twin."""

import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from autograder.checking.inspection import Place, Underline

GREEN, RED, GREY, BLUE = "#009E73", "#D55E00", "#888888", "#0072B2"

# A failed check must also raise, for nbgrader. JupyterLab would show the same words twice.
_HIDE_ECHO = (
    "<style>.jp-Notebook .jp-OutputArea-child:has(.course-card-failed) + .jp-OutputArea-child"
    ":has([data-mime-type='application/vnd.jupyter.stderr']) {display: none}</style>"
)


def markup(text: str) -> str:
    """Text as HTML. `code` and *emphasis* are the only markup; all else is escaped."""
    pieces = re.split(r"`([^`]*)`", escape(text, quote=False))
    return "".join(
        f"<code>{piece}</code>" if i % 2 else re.sub(r"\B\*(\w[^*]*)\*\B", r"<em>\1</em>", piece)
        for i, piece in enumerate(pieces)
    )


class Rung(NamedTuple):
    """Help that stays folded until it is asked for. Opening it uncovers the next."""

    title: str
    text: str


@dataclass(frozen=True)
class Card:
    """`body` has more parts in order: a list of steps, or a sentence and the code under it.

    Plain text can't fold, so it says `without_rungs` in their place.
    """

    colour: str
    headline: str
    text: str
    place: Place | None = None
    details: str = ""
    footer: str = ""
    body: Sequence[list[str] | tuple[str, str]] = ()
    rungs: Sequence[Rung] = ()
    without_rungs: str = ""

    @property
    def plain(self) -> str:
        parts = [
            f"{self.headline} {self.text}".strip(),
            self.place.text if self.place else "",
            self.details,
        ]
        for part in self.body:
            numbered = (f"{n}. {step}" for n, step in enumerate(part, 1))
            parts += part if isinstance(part, tuple) else ["\n".join(numbered)]
        return "\n\n".join(filter(None, [*parts, self.footer, self.without_rungs]))

    def html(self, is_failure: bool = False) -> str:
        """It has no script, and only styles that JupyterLab keeps in a notebook that isn't trusted."""
        parts = [f"<strong>{escape(self.headline)}</strong> {markup(self.text)}"]
        if self.place:
            rows = "\n".join(map(self._underlined, self.place.underlines))
            parts += [_paragraph(self.place.sentence), _block(rows)]
        if self.details:
            parts.append(_block(escape(self.details)))
        for part in self.body:
            if isinstance(part, tuple):
                parts += [_paragraph(part[0]), _block(escape(part[1]))]
            else:
                steps = "".join(f"<li>{markup(step)}</li>" for step in part)
                parts.append(f'<ol style="margin:8px 0 0">{steps}</ol>')
        if self.footer:
            parts.append(
                f'<div style="margin-top:6px;opacity:.75;font-size:90%">{markup(self.footer)}</div>'
            )
        summary = '<summary style="cursor:pointer;display:list-item;font-weight:bold">'
        parts += [
            f'<details style="margin-top:6px">{summary}{escape(title)}</summary>{markup(text)}'
            for title, text in self.rungs
        ]
        return (
            f'<div class="course-card{" course-card-failed" if is_failure else ""}" '
            f'style="border-left:4px solid {self.colour};background:{self.colour}14;'
            f'padding:8px 12px;max-width:52em;line-height:1.5">'
            f"{''.join(parts)}{'</details>' * len(self.rungs)}</div>{_HIDE_ECHO if is_failure else ''}"
        )

    @staticmethod
    def _underlined(row: Underline) -> str:
        before, part, after = (
            row.text[: row.start],
            row.text[row.start : row.end],
            row.text[row.end :],
        )
        style = f"text-decoration:none;border-bottom:2px solid {RED};font-weight:bold"
        return (
            f'{row.line:3} │ {escape(before)}<u style="{style}">{escape(part)}</u>{escape(after)}'
        )

    def show(self, record: dict[str, Any] | None = None) -> None:
        """A check's `record` goes into the output's metadata, for the class report."""
        if shell() is None:
            print(self.plain)
            return
        from IPython.display import display

        html = self.html(is_failure=record is not None and not record["passed"])
        metadata = {"course_check": record} if record else {}
        display({"text/html": html, "text/plain": self.plain}, raw=True, metadata=metadata)


def shell() -> Any:
    """IPython's, or None outside a notebook."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def notebook_names() -> dict[str, Any]:
    return shell().user_ns if shell() else {}


def _paragraph(text: str) -> str:
    return f'<div style="margin-top:8px">{markup(text)}</div>'


def _block(html: str) -> str:
    style = "margin:8px 0 0;background:none;border:0;color:inherit;overflow-x:auto;white-space:pre"
    return f'<pre style="{style}">{html}</pre>' if html else ""
