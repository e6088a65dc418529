"""Runs notebooks and writes each as one HTML page that works offline, plus an index."""

import argparse
import asyncio
import json
import os
import signal
import sys
import time
from contextlib import nullcontext
from itertools import groupby
from pathlib import Path
from subprocess import CalledProcessError
from typing import NoReturn

import outline
import saving
import shelf
from kernel_pool import Pool

ROOT = Path(__file__).parents[1]
# A JVM may grow to a quarter of the machine's memory. One experiment fills all cores, so a second notebook only has
# to use the time that the first spends on starting, compiling and drawing.
AT_A_TIME = min(2, os.process_cpu_count() or 1)


def say(message: str) -> None:
    print(f"fallow: {message}", file=sys.stderr)


def refuse(message: str) -> NoReturn:
    say(message)
    sys.exit(2)


async def render(path: Path, listing: outline.Listing, options: argparse.Namespace, pool: Pool) -> bool:
    start = time.monotonic()
    page = shelf.page_of(path, options.out)
    shared = options.quick or listing.side_by_side
    async with nullcontext() if options.run == "saved" else pool.lend(path.parent, shared) as kernel:
        # These take a while to load, so they load while the kernel starts.
        import ipynb
        import pages

        written = False
        try:
            notebook = ipynb.read(path)
            provenance = await ipynb.execute(notebook, kernel) if kernel else ""
            text, warnings = pages.page(notebook, path, options.out, listing, provenance, options.run)
            for warning in warnings:
                say(f"{path}: {warning}")
            shelf.write(page, text)
            written = True
            say(f"wrote {page} in {time.monotonic() - start:.0f} s")
            if options.save:
                ipynb.save(notebook, path)
            return True
        except (ipynb.Failure, OSError, CalledProcessError) as failure:
            say(f"{path}: {failure}")
            if not written:
                shelf.mark_out_of_date(path, options.out, str(failure).splitlines()[0])
            return False
        finally:
            shelf.refresh(options.out)


async def render_all(listings: dict[Path, outline.Listing], options: argparse.Namespace) -> list[bool]:
    """In the order given. A notebook that is not marked to run side by side has the machine to itself."""

    async def in_turn(path: Path, turns: asyncio.Semaphore) -> bool:
        async with turns:
            try:
                return await render(path, listings[path], options, pool)
            except OSError as fault:
                say(f"{path}: {fault}")
                return False

    passed = []
    async with Pool() as pool:
        for together, paths in groupby(listings, lambda path: options.quick or listings[path].side_by_side):
            turns = asyncio.Semaphore(AT_A_TIME if together else 1)
            async with asyncio.TaskGroup() as group:
                tasks = [group.create_task(in_turn(path, turns)) for path in paths]
            passed += [task.result() for task in tasks]
    return passed


def parse_options() -> argparse.Namespace:
    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            refuse(f"{message}; see --help")

    parser = Parser(prog="fallow render", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: all in notebooks/")
    parser.add_argument("--out", type=Path, default=ROOT / "site", metavar="DIR", help="default: site/")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="cut training to a twentieth, and say so on the page")
    mode.add_argument("--save", action="store_true", help="also write the outputs back into each notebook")
    mode.add_argument("--saved", action="store_true", help="run nothing: show the outputs that each notebook holds")
    options = parser.parse_intermixed_args()
    options.run = "quick" if options.quick else "saved" if options.saved else "full"
    return options


def check_notebook(path: Path, save: bool) -> None:
    try:
        if "nbformat" not in json.loads(path.read_bytes()):
            raise ValueError
        if save:
            saving.require_writable(path)
    except OSError as fault:
        refuse(f"{path}: {fault.strerror}")
    except (ValueError, TypeError):
        refuse(f"{path}: this is not a Jupyter notebook")


def check_pages(paths: list[Path], out: Path) -> None:
    names = ["index", *(path.stem.casefold() for path in paths)]
    if taken := next((name for name in names if names.count(name) > 1), None):
        refuse(f"two pages would be called {taken}.html; rename a notebook")
    try:
        out.mkdir(parents=True, exist_ok=True)
        for page in out / "index.html", *(shelf.page_of(path, out) for path in paths):
            shelf.require_free(page)
    except OSError as fault:
        refuse(f"{fault.filename}: {fault.strerror}; choose another folder with --out")


def main() -> int:
    options = parse_options()
    paths = list(dict.fromkeys(options.notebooks or sorted((ROOT / "notebooks").glob("*.ipynb"))))
    # Whatever can be refused is refused now, and not after an hour of training.
    for path in paths:
        check_notebook(path, options.save)
    try:
        listings = {path: outline.listing(path) for path in paths}
    except (ValueError, OSError) as fault:
        refuse(str(fault))
    check_pages(paths, options.out)
    os.environ["FALLOW_RENDER"] = options.run
    # nbformat's validator would spend over half a second on this optional grammar, which no notebook needs.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    # Kernels have process groups of their own, so they must be stopped from here.
    for stop in signal.SIGTERM, signal.SIGHUP:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.default_int_handler)
    passed = asyncio.run(render_all(listings, options))
    if not all(passed):
        say(f"{passed.count(False)} of {len(passed)} notebooks failed")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
