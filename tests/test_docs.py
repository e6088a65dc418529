"""The Java examples of the README and the manual run, in one kernel and in order."""

import json
import random
import re

import pytest
from conftest import ROOT, fallow, write_notebook

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def imports_another_system(page):
    """Such a page comes last, since its aloha() would hide that of spectrum sharing."""
    return bool(re.search(r"^import static fallow\.(?!sharing)", page.read_text(), flags=re.M))


def test_the_java_examples_run(tmp_path):
    (tmp_path / "data").symlink_to(ROOT / "data")
    noise = random.Random(1)
    samples = bytes(min(255, max(0, round(noise.gauss(127.5, 20)))) for _ in range(1_200_000))
    (tmp_path / "capture.cu8").write_bytes(samples)
    (tmp_path / "capture.sigmf-data").write_bytes(samples)
    meta = {"global": {"core:datatype": "cu8", "core:version": "1.2.0"}, "captures": [], "annotations": []}
    (tmp_path / "capture.sigmf-meta").write_text(json.dumps(meta))
    cells = [
        f"// {page.name}\n{code}"
        for page in sorted(PAGES, key=imports_another_system)
        for code in re.findall(r"^```java\n(.*?)^```", page.read_text(), flags=re.M | re.S)
    ]
    assert len(cells) > 20

    notebook = write_notebook(tmp_path / "examples.ipynb", "# Examples", *cells)
    done = fallow("render", notebook, "--quick", "--out", tmp_path / "site")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), flags=re.M)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]


def test_committed_notebooks_hold_their_outputs_and_stay_small():
    notebooks = sorted((ROOT / "notebooks").glob("[0-9][0-9]-*.ipynb"))
    assert notebooks
    for path in notebooks:
        assert any(cell.get("outputs") for cell in json.loads(path.read_text())["cells"]), path.name
        assert path.stat().st_size < 1_100_000, path.name
