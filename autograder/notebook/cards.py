"""The small cards that checks and hints show, each with a plain-text twin."""

import re
from html import escape
from typing import Any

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


def show_card(
    colour: str,
    headline: str,
    text: str,
    details: str = "",
    footer: str = "",
    record: dict[str, Any] | None = None,
) -> None:
    """Show a card. A check's `record` goes into the output's metadata, for the class report."""
    from IPython import get_ipython
    from IPython.display import display

    plain = "\n\n".join(filter(None, [f"{headline} {text}".strip(), details, footer]))
    if get_ipython() is None:
        print(plain)
        return
    failed = record is not None and not record["passed"]
    html = (
        f'<div class="course-card{" course-card-failed" if failed else ""}" style="border-left:4px solid '
        f'{colour};background:{colour}14;padding:8px 12px;max-width:52em;line-height:1.5">'
        f"<strong>{escape(headline)}</strong> {markup(text)}"
    )
    if details:
        style = "margin:8px 0 0;background:none;border:0;color:inherit;overflow-x:auto"
        html += f'<pre style="{style}">{escape(details)}</pre>'
    if footer:
        html += f'<div style="margin-top:6px;opacity:.75;font-size:90%">{markup(footer)}</div>'
    html += f"</div>{_HIDE_ECHO}" if failed else "</div>"
    metadata = {"course_check": record} if record else {}
    display({"text/html": html, "text/plain": plain}, raw=True, metadata=metadata)
