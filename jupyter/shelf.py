"""A folder of pages: which files are Fallow's, the links between them, and their index."""

import errno
import hashlib
import html
import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

import saving
from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

# Pages of every release have this line in their head.
SIGNATURE = '<meta name="generator" content="Fallow">'
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "page"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)
TEMPLATES.globals["signature"] = Markup(SIGNATURE)
PAGE_LINK = re.compile(r'<a data-page="(?P<source>\w+) (?P<address>(?P<name>[^"#]*)[^"]*)"(?: href="[^"]*")?')


def page_of(notebook: Path, folder: Path) -> Path:
    return folder / f"{notebook.stem}.html"


def source_id(notebook: Path, folder: Path) -> str:
    """Tells notebooks of one name apart, without showing readers where they are."""
    return digest(os.path.relpath(notebook.resolve(), folder.resolve()))


def folder_ids(folder: Path) -> dict[str, str]:
    """By these, links.js tells whether a page is still in its folder, and that folder in its place."""
    paths = Path(os.path.abspath(folder)), folder.resolve()
    return {
        "folder": " ".join(digest(path.name) for path in paths),
        "path": " ".join(digest(str(path).lstrip("/")) for path in paths),
    }


def digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:12]


def head(path: Path) -> dict[str, str]:
    """The title and <meta> values of a page of Fallow's. Any other file has none."""
    text = ""
    with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
        text = file.read(65536).partition("<style>")[0]
    found = re.findall(r'<meta name="(\w+)" content="([^"]*)">', text) + re.findall(r"(?s)<(title)>(.*?)</title>", text)
    return {name: html.unescape(value) for name, value in found} if SIGNATURE in text else {}


def require_free(page: Path) -> None:
    if page.exists() and not head(page):
        raise FileExistsError(errno.EEXIST, f"it has a file {page.name} that Fallow did not write", str(page.parent))
    saving.require_writable(page)


def write(page: Path, text: str) -> None:
    require_free(page)
    saving.write(page, text)


def mark_out_of_date(notebook: Path, folder: Path, reason: str) -> None:
    """Says on the notebook's old page, if it has one, that a later run failed."""
    page = page_of(notebook, folder)
    if not shows(head(page), source_id(notebook, folder)):
        return
    mark = '<meta name="failed" content="yes">'
    notice = Markup(
        '<p class="notice" data-failed><strong>Out of date.</strong>'
        " This page is from an earlier run. In the latest, {}</p>"
    ).format(reason)
    text = page.read_text("utf-8").replace(mark, "", 1).replace(SIGNATURE, SIGNATURE + mark, 1)
    write(page, re.sub(r'<main>(<p class="notice" data-failed>.*?</p>)?', lambda _: f"<main>{notice}", text, count=1))


def shows(head: dict[str, str], source: str) -> bool:
    """Whether a page shows that notebook. One that does not name its source is taken by its file name."""
    return bool(head) and head.get("source", source) == source


def refresh(folder: Path) -> None:
    """Brings the index and the links up to date with the folder's pages, including those from earlier runs."""
    pages = sorted((page for page in folder.glob("*.html") if page.name != "index.html"), key=natural_order)
    heads = {page.name: found for page in pages if (found := head(page))}
    write(folder / "index.html", index(heads))
    for name in heads:
        # A read-only page stays as it is.
        with suppress(PermissionError):
            text = (folder / name).read_text("utf-8")
            if (linked := with_links(text, heads)) != text:
                write(folder / name, linked)


def with_links(page: str, heads: dict[str, dict[str, str]]) -> str:
    """A link to a notebook has an address only while that notebook has a page here."""

    def link(found: re.Match[str]) -> str:
        exists = shows(heads.get(unquote(found["name"]), {}), found["source"])
        return '<a data-page="{source} {address}"'.format_map(found) + (f' href="{found["address"]}"' if exists else "")

    return PAGE_LINK.sub(link, page)


def natural_order(page: Path) -> list[str | int]:
    """Puts 2 before 10."""
    return [int(part) if i % 2 else part for i, part in enumerate(re.split(r"(\d+)", page.stem.casefold()))]


def index(heads: dict[str, dict[str, str]]) -> str:
    groups: dict[str, list[dict[str, str]]] = {}
    for name, entry in sorted(heads.items(), key=lambda item: float(item[1].get("rank", "inf"))):
        groups.setdefault(entry.get("group") or "Other pages", []).append({**entry, "link": quote(name)})
    return TEMPLATES.get_template("index.html").render(title="Fallow notebooks", groups=groups)
