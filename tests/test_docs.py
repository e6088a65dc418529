"""The examples of the README and the manual run, and their links and the notebooks' lead somewhere."""

import json
import random
import re
import subprocess

import pytest
from conftest import ROOT, fallow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))


def test_the_java_examples_run(quick_kernel):
    folder = quick_kernel.folder
    noise = random.Random(1)
    samples = bytes(min(255, max(0, round(noise.gauss(127.5, 20)))) for _ in range(1_200_000))
    (folder / "capture.cu8").write_bytes(samples)
    (folder / "capture.sigmf-data").write_bytes(samples)
    meta = {"global": {"core:datatype": "cu8", "core:version": "1.2.0"}, "captures": [], "annotations": []}
    (folder / "capture.sigmf-meta").write_text(json.dumps(meta))
    cells = [
        f"// {page.name}\n{code}"
        for page in PAGES
        for code in re.findall(r"^```java\n(.*?)^```", page.read_text(), flags=re.M | re.S)
    ]
    assert len(cells) > 20
    quick_kernel.run(*cells)
    assert {"table.csv", "table.tex", "figure.svg", "figure.png"} <= {path.name for path in folder.iterdir()}


def test_the_terminal_examples_run(quick_kernel):
    """In order, and each run cut to one short seed. Bash reads each line, and a JVM that is running carries it out."""
    quick_kernel.run(
        """String fallow(String... arguments) {
            var said = new StringWriter();
            int status = fallow.cli.Main.execute(new PrintWriter(said), new PrintWriter(said), arguments);
            return status == 0 ? "done" : said.toString();
        }"""
    )
    text = "".join(page.read_text() for page in PAGES).replace("\\\n", "")
    commands = re.findall(r"^ *((?:\./fallow (?:run|inspect|example)|echo) .*)", text, flags=re.M)
    assert len(commands) > 10
    brief = "--seeds 1 --slots 200 --eval-slots 200"
    for command in commands:
        short = re.sub(r" --(seeds|slots|eval-slots) \d+", "", command).replace(" run ", f" run {brief} ")
        script = f'./fallow() {{ printf "%s\\n" "$@" >&2; }}; {short}'
        read = subprocess.run(["bash", "-c", script], cwd=quick_kernel.folder, capture_output=True, check=True)
        if arguments := read.stderr.decode().splitlines():
            assert quick_kernel.run(f"fallow({json.dumps(arguments)[1:-1]})") == "done", command


def test_the_scenario_file_of_the_manual_runs(tmp_path):
    (scenario,) = re.findall(r"^```json\n(.*?)^```", (ROOT / "docs/sharing.md").read_text(), flags=re.M | re.S)
    (tmp_path / "band.json").write_text(scenario)
    done = fallow("run", tmp_path / "band.json", "--method", "aloha", "--slots", "0")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_links_between_notebooks_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\(([\w-]+\.ipynb)#?([^)]*)\)", path.read_text()):
        text = (path.parent / target).read_text()
        assert not anchor or anchor in [title.replace(" ", "-") for title in re.findall(r'"#+ ([^\\"]*)', text)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_committed_notebooks_hold_their_outputs_and_stay_small():
    assert NOTEBOOKS
    for path in NOTEBOOKS:
        assert any(cell.get("outputs") for cell in json.loads(path.read_text())["cells"]), path.name
        assert path.stat().st_size < 1_100_000, path.name
