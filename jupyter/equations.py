"""Typesets the LaTeX in HTML as SVG, with JupyterLab's version of MathJax. Readers then need no script or font."""

import json
import subprocess
import sys
from pathlib import Path

from bs4 import Tag
from bs4.element import NavigableString, PreformattedString

# As in JupyterLab.
NOT_TYPESET = "script, noscript, style, textarea, pre, code, svg, math, .tex2jax_ignore, .mathjax_ignore"


class Typeset(PreformattedString):
    """HTML that stands in for a run of text with equations."""

    plain: str
    faults: list[str]


def typeset(parts: list[Tag]) -> str:
    """Does all parts together, since they share macros and labels. Gives the style and glyphs that they need."""
    texts = [text for part in parts for text in part.find_all(string=True) if may_hold_equations(text)]
    if not texts:
        return ""
    program = [f"{sys.prefix}/bin/qjs", "--std", str(Path(__file__).with_suffix(".js")), f"{sys.prefix}/lib/mathjax"]
    answer = json.loads(subprocess.check_output(program, input=json.dumps(texts).encode()))
    for text, result in zip(texts, answer["texts"], strict=True):
        done = Typeset(result["html"])
        done.plain, done.faults = result["plain"], result["faults"]
        text.replace_with(done)
    return str(answer["shared"])


def may_hold_equations(text: NavigableString) -> bool:
    if type(text) is not NavigableString or not ("$" in text or "\\" in text):
        return False
    return not (text.parent and text.parent.css.closest(NOT_TYPESET))


def faults(part: Tag) -> list[str]:
    return [fault for text in part.descendants if isinstance(text, Typeset) for fault in text.faults]


def plain_text(part: Tag) -> str:
    """For places that take no HTML, such as a browser's tab. A half reads 1/2."""
    texts = (text for text in part.descendants if type(text) in (NavigableString, Typeset))
    return " ".join("".join(text.plain if isinstance(text, Typeset) else str(text) for text in texts).split())
