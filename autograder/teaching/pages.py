"""Self-contained pages. What a student wrote becomes text, mathematics and pictures, and nothing else."""

import re
from base64 import b64encode
from collections.abc import Mapping
from functools import cache, lru_cache
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nh3
from jinja2 import Environment, FileSystemLoader
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from autograder.grading.submission import printable
from autograder.notebook.cards import markup

MOST_CHARACTERS, MOST_PICTURE_BYTES = 30_000, 1_500_000  # of one answer, and of one picture
_HERE = Path(__file__).parent
_MATHML = """math mrow mi mn mo ms mtext mspace mfrac msqrt mroot mstyle msub msup msubsup munder mover
munderover mtable mtr mtd mpadded mphantom"""
_MATHML_ATTRIBUTES = {
    "display",
    "mathvariant",
    "stretchy",
    "fence",
    "form",
    "accent",
    "columnalign",
}


def page(template: str, **values: Any) -> bytes:
    return printable(_environment().get_template(template).render(**values)).encode()


@cache
def _environment() -> Environment:
    pages = Environment(loader=FileSystemLoader(_HERE), autoescape=True, trim_blocks=True)
    pages.filters["prose"] = lambda text: Markup(markup(text))  # `markup` escapes all of the text
    pages.filters["written"] = written
    pages.filters["number"] = lambda number: f"{round(number, 2):g}"
    pages.globals["file"] = lambda name: Markup(_file(name))
    pages.globals["allowing"] = lambda name: b64encode(
        sha256(_file(name).encode()).digest()
    ).decode()
    return pages


@cache
def _file(name: str) -> str:
    return (_HERE / name).read_text("utf-8")


def written(text: str, attachments: Any = None) -> Markup:
    """Markdown, with its TeX as MathML, which browsers draw by themselves."""
    cut = (
        "\n\n*The rest is too long to show. It is in the notebook.*"
        if text[MOST_CHARACTERS:]
        else ""
    )
    pictures = attachments if isinstance(attachments, dict) else {}
    return Markup(_markdown().render(text[:MOST_CHARACTERS] + cut, {"attachments": pictures}))


def picture(bundle: Any, description: str = "") -> Markup:
    """From a notebook's data for an output or an attachment; empty if that holds no picture."""
    for kind in ("image/png", "image/jpeg", "image/gif") if isinstance(bundle, Mapping) else ():
        data = (
            "".join(map(str, bundle.get(kind) or ""))
            if isinstance(bundle.get(kind), list)
            else str(bundle.get(kind) or "")
        )
        if len(data) > MOST_PICTURE_BYTES * 4 / 3:
            return Markup("<em>A picture is too large to show. It is in the notebook.</em>")
        if re.fullmatch(r"[A-Za-z0-9+/=\s]+", data):
            return Markup('<img alt="{}" src="data:{};base64,{}">').format(description, kind, data)
    return Markup()


@cache
def _markdown() -> MarkdownIt:
    reader = MarkdownIt("js-default").use(dollarmath_plugin, allow_labels=False, double_inline=True)
    for rule in ("math_inline", "math_inline_double", "math_block"):
        reader.add_render_rule(
            rule, lambda _, tokens, i, *__: _formula(tokens[i].content, tokens[i].markup == "$$")
        )
    reader.add_render_rule("image", _image)
    reader.add_render_rule("link_open", lambda *_: "<u>")
    reader.add_render_rule("link_close", lambda *_: "</u>")
    return reader


def _image(_renderer: Any, tokens: Any, i: int, _options: Any, notebook: Any) -> str:
    address, description = unquote(tokens[i].attrs["src"]), tokens[i].content
    inline = re.fullmatch(r"data:(image/\w+);base64,(.*)", address)
    bundle = (
        {inline[1]: inline[2]}
        if inline
        else notebook["attachments"].get(address.removeprefix("attachment:"))
    )
    return picture(bundle, description) or escape(
        f"[a picture that wasn't handed in: {address[:100]}]"
    )


@lru_cache(4096)
def _formula(tex: str, is_apart: bool) -> str:
    """TeX that can't be read, or that holds anything but mathematics, is shown as it was typed."""
    try:
        made = convert(tex, display="block" if is_apart else "inline") if len(tex) < 2000 else ""
    except Exception:  # the converter has no one kind of error
        made = ""
    tags = {*_MATHML.split()}
    if not made or not {*re.findall(r"<(\w+)", made)} <= tags:
        return f"<code>{escape(tex)}</code>"
    return nh3.clean(made, tags=tags, attributes={"*": _MATHML_ATTRIBUTES})
