"""A notebook with its outputs as one HTML page that needs no network."""

import base64
import gzip
import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal
from urllib.parse import quote

import equations
import ipynb
import prose
import shelf
from bs4 import Tag
from markupsafe import Markup
from nbformat import NotebookNode
from outline import Listing
from pygments.formatters import HtmlFormatter

PLOTLY = "application/vnd.plotly.v1+json"
SVG = "image/svg+xml"
NARROW_SVG = "application/vnd.fallow.narrow-svg"
PICTURES = (SVG, "image/png", "image/jpeg", "image/gif")

# Where the outputs come from.
Run = Literal["full", "quick", "saved"]


@dataclass
class Picture:
    address: str
    size: dict[str, str] = field(default_factory=dict)


@dataclass
class Output:
    """What a page shows for one output: a figure with its stills, a picture alone, rich text, or plain text."""

    text: str
    rich: Tag | None = None
    figure: NotebookNode | None = None
    picture: Picture | None = None
    narrow_picture: Picture | None = None


def picture(kind: str, content: str) -> Picture:
    if kind != SVG:
        return Picture(f"data:{kind};base64,{content}")
    # With its size known, a picture does not push the text down as it arrives.
    box = re.search(r"""viewBox=['"]0 0 ([\d.]+) ([\d.]+)""", content)
    address = f"data:{SVG},{quote(content, safe='=:;/,()')}"
    return Picture(address, {"width": box[1], "height": box[2]} if box else {})


def shown(output: NotebookNode) -> Output:
    data = output.get("data", {})
    text = ipynb.without_colours(output.get("text") or data.get("text/plain") or "\n".join(output.get("traceback", [])))
    still = next((picture(kind, data[kind]) for kind in PICTURES if kind in data), None)
    if PLOTLY in data:
        narrow = picture(SVG, data[NARROW_SVG]) if NARROW_SVG in data else None
        return Output(text, figure=data[PLOTLY], picture=still, narrow_picture=narrow)
    if "text/html" in data:
        return Output(text, rich=prose.parse(data["text/html"]))
    if "text/markdown" in data:
        return Output(text, rich=prose.parse(prose.from_markdown(data["text/markdown"])))
    if "text/latex" in data:
        return Output(text, rich=prose.parse(Markup("<p>{}</p>").format(data["text/latex"])))
    return Output(text, picture=still)


def is_progress_bar(output: NotebookNode) -> bool:
    """A notebook that was saved while it ran has one, and a finished bar leaves an empty output."""
    return output.get("data") == {} or "data-fallow-bar" in output.get("data", {}).get("text/html", "")


def outputs_of(cell: NotebookNode) -> list[Output]:
    if cell.cell_type == "markdown":
        return [Output("", rich=prose.parse(prose.from_markdown(cell.source)))]
    return [shown(output) for output in cell.get("outputs", []) if not is_progress_bar(output)]


@cache
def packed_plotly() -> str:
    script = (files("plotly") / "package_data/plotly.min.js").read_bytes()
    return base64.b64encode(gzip.compress(script, compresslevel=3)).decode()


def code_style(name: str) -> Markup:
    return Markup("\n".join(HtmlFormatter(style=name).get_token_style_defs(".highlight")))


def page(
    notebook: NotebookNode, path: Path, out: Path, listing: Listing, provenance: str, run: Run
) -> tuple[str, list[str]]:
    """The page, and a warning for each thing that it cannot show."""
    cells = [(c, outputs_of(c)) for c in notebook.cells if c.cell_type in ("markdown", "code") and c.source.strip()]
    parts = [(cell, output.rich) for cell, outputs in cells for output in outputs if output.rich]
    glyphs = equations.typeset([part for _, part in parts])
    warnings = ipynb.gaps(notebook) if run == "saved" else []
    for cell, part in parts:
        prose.point_links(part, path, out)
        faults = (
            equations.faults(part)
            + prose.hidden_tags(part)
            + prose.embed_images(part, path, cell.get("attachments", {}))
        )
        warnings += [ipynb.about(notebook, cell, f"is not shown in full: {fault}") for fault in faults]

    def first(selector: str) -> str:
        found = (part.select_one(selector) for cell, part in parts if cell.cell_type == "markdown")
        return next((equations.plain_text(tag) for tag in found if tag), "")

    figures = [output.figure for _, outputs in cells for output in outputs if output.figure]
    text = shelf.TEMPLATES.get_template("notebook.html").render(
        title=first("h1") or path.stem,
        description=first("p"),
        listing=listing,
        source=path.name,
        source_id=shelf.source_id(path, out),
        run=run,
        in_order=ipynb.ran_in_order(notebook),
        folder_ids=shelf.folder_ids(out),
        cells=cells,
        highlighted=prose.highlighted,
        code_style=code_style,
        glyphs=Markup(glyphs),
        provenance=Markup(provenance),
        figures=figures,
        plotly=Markup(packed_plotly() if figures else ""),
    )
    return text, warnings
