import subprocess
import sys

import pytest
from conftest import ROOT, fallow, write_notebook
from kernels import started_kernel


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="a release is made from a Git checkout")
def test_release_runs_elsewhere_without_the_sources(tmp_path):
    made = fallow("release", tmp_path)
    assert made.returncode == 0, made.stderr
    place = tmp_path / "mes études"
    (place / ".fallow").mkdir(parents=True)
    (place / ".fallow/env").symlink_to(sys.prefix)
    subprocess.run(["tar", "-xf", made.stdout.strip(), "-C", place, "--strip-components=1"], check=True)
    assert {path.parent.name for path in place.rglob("*.java")} == {"kernel"}

    (place / "data/scenarios/four-users.json").rename(tmp_path / "scénario.json")
    run = "run scénario.json --method aloha --seeds 1 --eval-slots 100".split()
    done = fallow(*run, root=place, cwd=tmp_path, env={"LC_ALL": "C", "JAVA_TOOL_OPTIONS": "-Duser.language=de"})
    header, row = done.stdout.splitlines()
    assert header.count(",") == row.count(",") and "." in row, done.stderr

    refused = fallow("run", "none.json", "--method", "aloha", root=place, cwd=tmp_path)
    assert (refused.returncode, refused.stderr) == (2, f"fallow: none.json: no such file in {tmp_path}\n")

    notebook = write_notebook(
        tmp_path / "a.ipynb", 'Band.class.getProtectionDomain().getCodeSource().getLocation() + ""'
    )
    assert fallow("render", notebook, root=place).returncode == 0
    assert "mes%20" in (place / "site/a.html").read_text()

    with started_kernel(tmp_path, root=place) as kernel:
        assert "How many seeds" in kernel.describe("Experiment.on(Band.markov(2)).seeds(|")
