"""Runs notebooks and writes each as one HTML page that works offline, plus an index."""

import argparse
import os
import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NoReturn

import nbformat
import pages
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

ROOT = Path(__file__).parents[1]
PROVENANCE_CELL = "((fallow.notebook.NotebookHost) fallow.experiment.Host.current()).provenanceHtml()"
# A quick run is mostly one thread's compiling, and a full run fills all cores by itself.
QUICK_AT_A_TIME = 2
STACK_LINES = 12


class NotebookFailure(Exception):
    """A notebook could not be run to its end."""


def refuse(message: str) -> NoReturn:
    print(f"fallow: {message}", file=sys.stderr)
    sys.exit(2)


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except OSError as fault:
        refuse(f"{path}: {fault.strerror}")
    except (ValueError, AttributeError, nbformat.ValidationError):
        refuse(f"{path}: this is not a Jupyter notebook")


def write(path: Path, text: str) -> None:
    """Replaces the file whole or not at all."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def as_saved(notebook: NotebookNode) -> str:
    """Jupyter's layout, except that a list of numbers takes one line and not one for each number."""
    numbers = re.compile(r"\[\n(?: *(?:null|[-+.\de]+),?\n)+ *]")
    return numbers.sub(lambda found: "".join(found[0].split()), nbformat.writes(notebook)) + "\n"


def explain(notebook: NotebookNode) -> str:
    """Names the cell that failed, with the start of its error."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                lines = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output.traceback)).splitlines()
                shown = [line for line in lines if line.strip(" -")][:STACK_LINES]
                first = cell.source.splitlines()[0]
                return "\n  ".join([f"code cell {cell.execution_count} failed; it begins: {first}", *shown])
    return "a cell failed"


def execute(notebook: NotebookNode, folder: Path) -> str:
    """Fills in the notebook's outputs, and gives the HTML that says what produced them."""
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    notebook.cells.append(nbformat.v4.new_code_cell(PROVENANCE_CELL))
    client = NotebookClient(
        notebook,
        kernel_name="fallow",
        startup_timeout=600,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(folder)}},
    )
    try:
        client.execute()
    except CellExecutionError:
        raise NotebookFailure(explain(notebook)) from None
    except (DeadKernelError, RuntimeError) as fault:
        raise NotebookFailure(f"the kernel stopped: {fault}") from None
    return notebook.cells.pop().outputs[-1].data["text/plain"]


def render(path: Path, notebook: NotebookNode, options: argparse.Namespace) -> bool:
    start = time.monotonic()
    page = options.out / f"{path.stem}.html"
    try:
        provenance = execute(notebook, path.parent)
        write(page, pages.page(notebook, path, provenance, options.quick))
        if options.save:
            write(path.resolve(), as_saved(notebook))
    except (NotebookFailure, OSError) as failure:
        print(f"fallow: {path}: {failure}", file=sys.stderr)
        return False
    print(f"fallow: wrote {page} in {time.monotonic() - start:.0f} s", file=sys.stderr)
    return True


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="fallow render", description=__doc__)
    parser.error = lambda message: refuse(f"{message}; see --help")
    parser.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: all in notebooks/")
    parser.add_argument("--out", type=Path, default=ROOT / "site", metavar="DIR", help="default: site/")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="cut training to a twentieth, and say so on the page")
    mode.add_argument("--save", action="store_true", help="also write the outputs back into each notebook")
    return parser.parse_intermixed_args()


def main() -> int:
    options = parse_options()
    paths = list(dict.fromkeys(options.notebooks or sorted((ROOT / "notebooks").glob("*.ipynb"))))
    notebooks = [read(path) for path in paths]
    names = ["index", *(path.stem.casefold() for path in paths)]
    if taken := next((name for name in names if names.count(name) > 1), None):
        refuse(f"two pages would be called {taken}.html; rename a notebook")
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        pages.require_own_index(options.out)
        write(options.out / "index.html", pages.index(options.out))
    except OSError as fault:
        refuse(f"{options.out}: {fault.strerror}; choose another folder with --out")
    os.environ["FALLOW_RENDER"] = "quick" if options.quick else "full"
    if options.quick:
        with ThreadPoolExecutor(QUICK_AT_A_TIME) as pool:
            passed = list(pool.map(render, paths, notebooks, [options] * len(paths)))
    else:
        passed = [render(path, notebook, options) for path, notebook in zip(paths, notebooks, strict=True)]
    write(options.out / "index.html", pages.index(options.out))
    if not all(passed):
        print(f"fallow: {passed.count(False)} of {len(passed)} notebooks failed", file=sys.stderr)
    return 0 if all(passed) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
