import re

import nbformat
from bs4 import BeautifulSoup
from conftest import AWKWARD, fallow, write_notebook


def test_page_has_the_table_the_equation_and_what_produced_it(tour):
    page = BeautifulSoup(tour.with_suffix(".html").read_text(), "html.parser")
    cells = [cell.get_text() for cell in page("td")]
    assert AWKWARD in cells
    assert any(re.fullmatch(r"\d+\.\d+", cell) for cell in cells), "a decimal point, also in German"
    assert page.math and not page.img and not page.find(class_="notice")
    assert "beside the notebook" in page.get_text()
    assert f"dqn, {AWKWARD} · seeds 1–3 · 2000 training slots" in page.footer.get_text()
    assert '"kind":"sharing"' in page.footer.get_text()
    assert '<a href="tour.html">A tour</a>' in (tour.parent / "index.html").read_text()


def test_saved_notebook_has_each_figure_with_its_still_and_nothing_else(tour):
    notebook = nbformat.read(tour, as_version=4)
    nbformat.validate(notebook)
    assert [len(cell.outputs) for cell in notebook.cells[1:]] == [1] * 5
    for cell in notebook.cells[3:]:
        assert {"application/vnd.plotly.v1+json", "image/svg+xml"} <= cell.outputs[0].data.keys()


def test_quick_run_says_so_and_a_failure_spares_the_other_notebooks(tmp_path):
    good = write_notebook(tmp_path / "good.ipynb", "Budget.standard().shortened(2000)")
    bad = write_notebook(tmp_path / "bad.ipynb", "1 + 1", "Band.markov(4).activeRate(1.2)")
    done = fallow("render", bad, good, "--quick", "--out", tmp_path)
    assert done.returncode == 1
    assert "bad.ipynb: code cell 2 failed" in done.stderr and "activeRate is 1.2" in done.stderr
    assert not (tmp_path / "bad.html").exists()
    page = (tmp_path / "good.html").read_text()
    assert "Quick run" in page and "<pre>100</pre>" in page


def test_bad_requests_are_refused_in_one_line(tmp_path):
    notebook = write_notebook(tmp_path / "a.ipynb", "1")
    (tmp_path / "cut.ipynb").write_text(notebook.read_text()[:50])
    (tmp_path / "index.html").write_text("my own site")
    for arguments, cause in [
        ([notebook, "--save", "--quick"], "not allowed with"),
        ([tmp_path / "none.ipynb"], "none.ipynb: No such file"),
        ([tmp_path / "cut.ipynb"], "not a Jupyter notebook"),
        ([notebook, "--out", tmp_path], "index.html that Fallow did not write"),
    ]:
        done = fallow("render", *arguments)
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
        assert cause in done.stderr
    assert (tmp_path / "index.html").read_text() == "my own site"
