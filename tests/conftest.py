"""Tests of the launcher, the kernel and the pages, as a user meets them. ./fallow test runs them."""

import os
import signal
import subprocess
from pathlib import Path

import nbformat
import pytest

pytest_plugins = ["kernels"]

ROOT = Path(__file__).parents[1]
AWKWARD = '=a "b" \\ </script><img src=x> 5%_ $x$ é'
# The same text, as a Java literal.
AWKWARD_JAVA = '"' + AWKWARD.replace("\\", "\\\\").replace('"', '\\"') + '"'

# A job that a shell runs in the background ignores Ctrl-C, and so would the processes that these tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def fallow(*arguments, root=ROOT, env=None, **options):
    return subprocess.run(
        [root / "fallow", *arguments],
        capture_output=True,
        text=True,
        timeout=300,
        env={**os.environ, **(env or {})},
        **options,
    )


def write_notebook(path, *cells):
    """A cell that starts with "# " is Markdown."""
    made = [(nbformat.v4.new_markdown_cell if c.startswith("# ") else nbformat.v4.new_code_cell)(c) for c in cells]
    kernel = {"name": "fallow", "display_name": "Fallow (Java)", "language": "java"}
    nbformat.write(nbformat.v4.new_notebook(cells=made, metadata={"kernelspec": kernel}), path)
    return path


@pytest.fixture(scope="session")
def tour(tmp_path_factory):
    """A notebook with an equation, a table, three plain figures and three awkward ones, saved beside its page."""
    folder = tmp_path_factory.mktemp("tour") / "mes études"
    folder.mkdir()
    (folder / "note.txt").write_text("beside the notebook")
    path = write_notebook(
        folder / "tour.ipynb",
        "# A tour\nThe rate is $\\log_2(1 + x)$.",
        'Files.readString(Path.of("note.txt"))',
        f"var results = Experiment.on(Band.markov(4).users(2)).seeds(3).slots(2000).evalSlots(500)\n"
        f"    .run(dqn(), aloha().named({AWKWARD_JAVA}));\nresults",
        "Plots.learningCurves(results)",
        "Plots.bars(results)",
        f'tech.tablesaw.plotly.api.VerticalBarPlot.create({AWKWARD_JAVA}, results.summary(), "method", "reward")',
        'double[] ends = {0, 1}; var wordy = "received power over the whole campaign, ".repeat(2);\n'
        'Chart.of("频谱共享".repeat(30)).points("", ends, ends).labels(List.of(wordy, wordy))',
        "Chart.of(wordy).heatMap(wordy, ends, ends, new double[][] {ends, ends})",
        "ModulationPlots.constellation(Samples.of(1, 1, -1, -1))",
    )
    done = fallow("render", path, "--out", folder, "--save", env={"JAVA_TOOL_OPTIONS": "-Duser.language=de"})
    assert done.returncode == 0, done.stderr
    return path
