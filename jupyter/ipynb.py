"""Reads a notebook, runs its cells on a kernel, and saves its outputs."""

import asyncio
import re
from itertools import groupby
from pathlib import Path

import nbformat
import saving
from jupyter_client.asynchronous.client import AsyncKernelClient
from kernel_pool import Kernel
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

PROVENANCE_CELL = "((fallow.notebook.NotebookHost) fallow.experiment.Host.current()).provenanceHtml()"
STACK_LINES = 12
IOPUB_WAIT_MS = 20
# What a line held before a carriage return.
OVERWRITTEN = re.compile(r"^.*\r(?=[^\n])", re.MULTILINE)


class Failure(Exception):
    """A notebook could not be read, run to its end or saved."""


def read(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError):
        raise Failure("this is not a Jupyter notebook") from None
    for number, cell in enumerate(notebook.cells, 1):
        if not (isinstance(cell.get("source"), str) and "cell_type" in cell):
            raise Failure(f"cell {number} from the top is damaged: it lacks its text or its type")
    return notebook


def cells(notebook: NotebookNode, kind: str) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == kind and cell.source.strip()]


def about(notebook: NotebookNode, cell: NotebookNode, trouble: str) -> str:
    """Names a cell by its first line, and by its number among the cells of its kind."""
    number = next(i for i, other in enumerate(cells(notebook, cell.cell_type), 1) if other is cell)
    return f"{cell.cell_type} cell {number} {trouble}; it begins: {cell.source.strip().splitlines()[0][:100]}"


def gaps(notebook: NotebookNode) -> list[str]:
    """The cells whose saved outputs are missing or an error."""
    found = []
    for cell in cells(notebook, "code"):
        if any("traceback" in output for output in cell.get("outputs", [])):
            found.append(about(notebook, cell, "has an error as its output"))
        elif cell.get("execution_count") is None:
            found.append(about(notebook, cell, "was not run"))
    return found


def ran_in_order(notebook: NotebookNode) -> bool:
    """Whether Jupyter's numbers show one run of all cells, from the top."""
    counts = [cell.get("execution_count") for cell in cells(notebook, "code")]
    return counts == list(range(1, len(counts) + 1))


def without_colours(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def clear(notebook: NotebookNode) -> None:
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)


def with_prints_joined(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """Joins printed text as JupyterLab does. The client's own option would move it up past tables and figures."""
    joined: list[NotebookNode] = []
    for stream, run in groupby(outputs, lambda output: output.get("name")):
        if stream:
            text = OVERWRITTEN.sub("", "".join(output.text for output in run))
            joined.append(nbformat.v4.new_output("stream", name=stream, text=text))
        else:
            joined.extend(run)
    return joined


async def execute(notebook: NotebookNode, kernel: Kernel) -> str:
    """Fills in the notebook's outputs, and gives the HTML that says what produced them."""
    clear(notebook)
    last = nbformat.v4.new_code_cell(PROVENANCE_CELL)
    # The client writes each cell back at its index, so it gets a list of its own.
    client = NotebookClient(
        NotebookNode(cells=[*notebook.cells, last]),
        km=kernel.manager,
        record_timing=False,
        shell_timeout_interval=1,
    )
    client.kc = kernel.channels
    cell = None
    try:
        notebook.metadata.language_info = await greet(client, kernel.channels)
        if kernel.used:
            await client.async_wait_for_reply(kernel.channels.execute("%reset"))
        for index, cell in enumerate(client.nb.cells):
            await client.async_execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
    except (CellExecutionError, DeadKernelError) as fault:
        # The client reports Ctrl-C as the kernel's death.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError from None
        if cell is None or cell is last:
            raise Failure(
                f"the kernel failed {'before the first' if cell is None else 'after the last'} cell"
            ) from None
        trouble = "failed" if isinstance(fault, CellExecutionError) else "stopped the kernel"
        raise Failure("\n  ".join([about(notebook, cell, trouble), *error_lines(cell)])) from None
    for cell in cells(notebook, "code"):
        cell.outputs = with_prints_joined(cell.outputs)
    return str(last.outputs[-1].data["text/plain"])


async def greet(client: NotebookClient, channels: AsyncKernelClient) -> object:
    """Waits until the kernel answers and its outputs arrive. Jupyter's own wait idles for 0.2 s more."""
    reply = await client.async_wait_for_reply(channels.kernel_info())
    assert reply and channels.iopub_channel.socket
    while not await channels.iopub_channel.socket.poll(IOPUB_WAIT_MS):
        await client.async_wait_for_reply(channels.kernel_info())
    return reply["content"]["language_info"]


def error_lines(cell: NotebookNode) -> list[str]:
    trace = "\n".join(line for output in cell.outputs for line in output.get("traceback", []))
    return [line for line in without_colours(trace).splitlines() if line.strip(" -")][:STACK_LINES]


def save(ran: NotebookNode, path: Path) -> None:
    """Puts a run's outputs into the notebook as it is now, which may have been edited since the run began."""
    current = read(path)
    if [cell.source for cell in cells(ran, "code")] != [cell.source for cell in cells(current, "code")]:
        raise Failure("its code was edited while it ran, so it was not saved; the page shows the code that ran")
    clear(current)
    for old, new in zip(cells(ran, "code"), cells(current, "code"), strict=True):
        new.update(outputs=old.outputs, execution_count=old.execution_count)
    current.metadata.language_info = ran.metadata.language_info
    # Jupyter's layout, except that a list of numbers takes one line and not one for each number.
    numbers = re.compile(r"\[\n(?: *(?:null|[-+.\de]+),?\n)+ *]")
    saving.write(path, numbers.sub(lambda found: "".join(found[0].split()), nbformat.writes(current)) + "\n")
