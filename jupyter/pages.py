"""An executed notebook as one HTML page that needs no network, and the index of such pages."""

import errno
import re
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader
from latex2mathml.converter import convert
from markupsafe import Markup
from nbconvert.filters import ansi2html
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import JavaLexer

PLOTLY = "application/vnd.plotly.v1+json"
SIGNATURE = '<meta name="generator" content="Fallow">'
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "page"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
TEMPLATES.filters["java"] = lambda code: Markup(highlight(code, JavaLexer(), HtmlFormatter()))
TEMPLATES.filters["ansi"] = lambda text: Markup(ansi2html(text))
TEMPLATES.globals.update(
    PLOTLY=PLOTLY, signature=Markup(SIGNATURE), code_style=HtmlFormatter(style="friendly").get_style_defs(".highlight")
)


class Prose(IPythonRenderer):
    """Jupyter's Markdown, with equations as MathML, which browsers draw by themselves."""

    def inline_math(self, body: str) -> str:
        return self.math(body, "inline")

    def block_math(self, body: str) -> str:
        return self.math(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.math(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")

    def math(self, latex: str, display: str) -> str:
        try:
            # The converter knows this environment under its other name.
            return convert(latex.replace("{aligned}", "{align*}"), display=display)
        except Exception:  # Its errors share no other class. Like JupyterLab, show the source and go on.
            return str(Markup('<code class="bad-math">{}</code>').format(latex))

    def heading(self, text: str, level: int, **attributes: object) -> str:
        anchor = Markup(text).striptags().replace(" ", "-")
        return str(Markup('<h{0} id="{1}">{2}</h{0}>').format(level, anchor, Markup(text)))

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^([^:#]*)\.ipynb(?=#|$)", r"\1.html", url), title)


def prose(text: str, folder: Path, attachments: dict[str, dict[str, str]] | None = None) -> Markup:
    renderer = Prose(escape=False, embed_images=True, path=str(folder), attachments=attachments or {})
    return Markup(MarkdownWithMath(renderer=renderer).render(text))


def page(notebook: NotebookNode, path: Path, provenance: str, quick: bool) -> str:
    texts = {
        i: prose(cell.source, path.parent, cell.get("attachments"))
        for i, cell in enumerate(notebook.cells)
        if cell.cell_type == "markdown"
    }
    opening = BeautifulSoup(next(iter(texts.values()), "<div></div>"), "html.parser")
    has_plots = any(PLOTLY in out.get("data", {}) for cell in notebook.cells for out in cell.get("outputs", []))
    return TEMPLATES.get_template("notebook.html").render(
        title=opening.h1.get_text() if opening.h1 else path.stem,
        description=" ".join(opening.p.get_text().split()) if opening.p else "",
        cells=notebook.cells,
        texts=texts,
        markdown=lambda text: prose(text, path.parent),
        source=path.name,
        provenance=Markup(provenance),
        quick=quick,
        plotly=(files("plotly") / "package_data/plotly.min.js").read_text("utf-8") if has_plots else "",
    )


def head(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(8192).partition("<style>")[0]


def require_own_index(folder: Path) -> None:
    if (folder / "index.html").exists() and SIGNATURE not in head(folder / "index.html"):
        raise OSError(errno.EEXIST, "it has an index.html that Fallow did not write")


def index(folder: Path) -> str:
    """Lists every page of Fallow's in the folder, including those from earlier runs."""
    entries = []
    for path in sorted(folder.glob("*.html")):
        if path.name != "index.html" and SIGNATURE in (text := head(path)):
            tags = BeautifulSoup(text, "html.parser")
            meta = {tag.get("name"): tag.get("content") for tag in tags("meta", attrs={"name": True})}
            entries.append({"link": quote(path.name), "title": tags.title.get_text(), **meta})
    return TEMPLATES.get_template("index.html").render(title="Fallow notebooks", entries=entries)
