"""An author's Markdown and HTML, made fit for a page that stands alone."""

import base64
import html
import mimetypes
import os
import re
from pathlib import Path
from urllib.parse import quote, unquote

import mistune
import shelf
from bleach.html5lib_shim import HTML_TAGS  # type: ignore[import-untyped]
from bs4 import BeautifulSoup, Tag
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

# An equation ends with its paragraph at the latest, and a dollar sign between braces does not end it.
BODY = r"(?> \\. | \{[^{}\n]*} | (?!\n\s*\n). )+?"
CODE_OR_EQUATION = re.compile(
    rf"""(?P<code> ^[ ]*(?P<fence>```+|~~~+) .*? ^[ ]*(?P=fence) | (?P<ticks>`+) [^\n]*? (?P=ticks) )
    | \\\\?\$ | \$\$ {BODY} \$\$ | \$ {BODY} \$
    | (?P<doubled> \\\\\( {BODY} \\\\\) | \\\\\[ {BODY} \\\\] )
    | \\begin\{{(?P<name>[A-Za-z]+\*?)}} {BODY} \\end\{{(?P=name)}}
    | < (?P<tag>[A-Za-z]\w*) [\w ]* >""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# A table's cell of up to this length, such as a mean with its interval, stays on one line.
UNBROKEN_LETTERS = 16
ELSEWHERE = re.compile(r"[a-z][a-z\d+.-]*:|//", re.IGNORECASE)


def highlighted(code: str, language: str) -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    return str(highlight(code, lexer, HtmlFormatter()))


class Renderer(mistune.HTMLRenderer):
    def block_code(self, code: str, info: str | None = None) -> str:
        return highlighted(code, (info or "").strip().partition(" ")[0])


MARKDOWN = mistune.create_markdown(
    renderer=Renderer(escape=False, allow_harmful_protocols=True),
    plugins=["strikethrough", "table", "url", "task_lists"],
)


def is_html(tag: str, source: str) -> bool:
    """Not so the Band in Experiment<Band>, nor the Link in List<Link>."""
    return f"</{tag}>" in source or (tag.lower() in HTML_TAGS and not tag.istitle())


def hidden_tags(part: Tag) -> list[str]:
    return [
        f"JupyterLab hides {tag.text} unless it is in backticks" for tag in part.select("[data-not-html]:not(pre *)")
    ]


def from_markdown(source: str) -> str:
    """As JupyterLab does, this hides equations from Markdown, which would read their _, * and | as its own."""
    hidden: list[str] = []

    def hide(found: re.Match[str]) -> str:
        if found["code"] or (found["tag"] and is_html(found["tag"], source)):
            return found[0]
        text = found[0]
        if found["doubled"] or text == r"\\$":
            # Markdown would have taken one of each delimiter's two backslashes.
            text = text[1:-3] + text[-2:] if found["doubled"] else r"\$"
        hidden.append(("<span data-not-html>{}</span>" if found["tag"] else "{}").format(html.escape(text)))
        return f"0equation{len(hidden) - 1}hidden0"

    text = str(MARKDOWN(CODE_OR_EQUATION.sub(hide, source)))
    return re.sub(r"0equation(\d+)hidden0", lambda found: hidden[int(found[1])], text)


def parse(text: str) -> Tag:
    part = BeautifulSoup(text, "html.parser")
    for heading in part.select("h1, h2, h3, h4, h5, h6"):
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))
    for table in part.select("table"):
        prepare_table(table)
        table.wrap(part.new_tag("div", attrs={"class": "table-frame"}))
    return part


def prepare_table(table: Tag) -> None:
    """Tells the style sheet of verdicts, and how many letters must fit across a printed sheet."""
    names = [heading.get_text() for heading in table.select("thead th")]
    widths: dict[int, int] = {}
    for row in table.select("tr"):
        for column, cell in enumerate(row.select("th, td")):
            text = cell.get_text()
            if short := len(text) <= UNBROKEN_LETTERS and cell.name == "td" and " " in text:
                cell["data-unbroken"] = ""
            widths[column] = max([widths.get(column, 0), *map(len, [text] if short else text.split())])
            if verdict := {"✓ ": "yes", "✗ ": "no", "? ": "undecided"}.get(text[:2]):
                cell["data-verdict"] = verdict
            if column < len(names) and names[0] == "holds":
                cell["data-column"] = names[column]
    table["style"] = f"--letters:{sum(widths.values()) + 2 * len(widths)};{table.get('style', '')}"


def embed_images(part: Tag, notebook: Path, attachments: dict[str, dict[str, str]]) -> list[str]:
    """Puts each image into the page. One that cannot be becomes a link or its name, and is reported."""
    faults = []
    for image in part.select("img[src]:not([src^='data:'])"):
        address = str(image["src"])
        file = notebook.parent / unquote(address)
        if attached := attachments.get(unquote(address).removeprefix("attachment:")):
            image["src"] = "data:{};base64,{}".format(*next(iter(attached.items())))
        elif os.path.isfile(file) and (kind := mimetypes.guess_file_type(file)[0] or "").startswith("image/"):
            image["src"] = f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
        else:
            remote = address.startswith(("http:", "https:", "//"))
            faults.append(f"the image {address} is {'on the network' if remote else 'missing'}")
            stand_in = Tag(name="a", attrs={"href": address} if remote else {})
            stand_in.string = f"[image: {image.get('alt') or address}]"
            image.replace_with(stand_in)
    return faults


def point_links(part: Tag, notebook: Path, out: Path) -> None:
    """Links start at the notebook's folder, and must now start at the page's. One that leads nowhere becomes text."""
    for link in part.select("a[href]"):
        path, mark, fragment = str(link["href"]).partition("#")
        if not path or ELSEWHERE.match(path):
            continue
        del link["href"]
        target = notebook.parent / unquote(path.partition("?")[0])
        if target.suffix == ".html" and os.path.exists(target.with_suffix(".ipynb")):
            target = target.with_suffix(".ipynb")
        if target.suffix == ".ipynb":
            address = quote(shelf.page_of(target, out).name) + mark + quote(unquote(fragment))
            # The shelf adds the href. It finds the link only while this is its one attribute.
            link.attrs = {"data-page": f"{shelf.source_id(target, out)} {address}"}
        elif os.path.exists(target):
            link["href"] = quote(os.path.relpath(target.resolve(), out.resolve())) + mark + fragment
