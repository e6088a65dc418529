import os
import re
import signal
import subprocess
import time

import nbformat
import pytest
from bs4 import BeautifulSoup
from conftest import AWKWARD, ROOT, fallow, write_notebook

PRINTS_AND_DISPLAYS = r"""for (int i = 1; i <= 2; i++) {
    printf("wait\rtitle ");
    System.out.flush();
    printf("%d%n", i);
    display("table " + i);
}"""


def test_page_has_the_table_the_equation_and_what_produced_it(tour):
    page = BeautifulSoup(tour.with_suffix(".html").read_text(), "html.parser")
    cells = [cell.get_text() for cell in page("td")]
    assert AWKWARD in cells
    assert any(re.fullmatch(r"\d+\.\d+", cell) for cell in cells), "a decimal point, also in German"
    assert page.math and not page.select("img:not(picture img)") and not page.find(class_="notice")
    assert "beside the notebook" in page.get_text()
    assert f"dqn, {AWKWARD} · seeds 1–3 · 2000 training slots" in page.footer.get_text()
    assert '"kind":"sharing"' in page.footer.get_text()
    assert '<a href="tour.html">A tour</a>' in (tour.parent / "index.html").read_text()


def test_saved_notebook_has_each_figure_with_its_still_and_nothing_else(tour):
    notebook = nbformat.read(tour, as_version=4)
    nbformat.validate(notebook)
    assert [len(cell.outputs) for cell in notebook.cells[1:]] == [1] * 8
    for cell in notebook.cells[3:]:
        assert {"application/vnd.plotly.v1+json", "image/svg+xml"} <= cell.outputs[0].data.keys()


def test_quick_run_says_so_and_a_failure_spares_the_other_notebooks(tmp_path):
    good = write_notebook(tmp_path / "good.ipynb", "Budget.standard().shortened(2000)", PRINTS_AND_DISPLAYS)
    bad = write_notebook(tmp_path / "bad.ipynb", "1 + 1", "Band.markov(4).activeRate(1.2)")
    done = fallow("render", bad, good, "--quick", "--out", tmp_path)
    assert done.returncode == 1
    assert "bad.ipynb: code cell 2 failed" in done.stderr and "activeRate is 1.2" in done.stderr
    assert not (tmp_path / "bad.html").exists()
    page = (tmp_path / "good.html").read_text()
    assert "Quick run" in page and "<pre>100</pre>" in page
    assert re.findall(r"<pre[^>]*>(\w+ \d)\s*</pre>", page) == ["title 1", "table 1", "title 2", "table 2"]


def test_saved_outputs_become_a_page_that_says_so_with_no_cell_run(tour, tmp_path):
    notebook = nbformat.read(tour, as_version=4)
    notebook.cells[1].source = 'Files.createFile(Path.of("ran"))'
    notebook.cells[1].outputs = [nbformat.v4.new_output("error", ename="", evalue="", traceback=["a slip"])]
    notebook.cells[2].outputs += [nbformat.v4.new_output("display_data", {"text/html": "<progress data-fallow-bar>"})]
    notebook.cells.append(nbformat.v4.new_code_cell("1"))
    nbformat.write(notebook, tmp_path / "a.ipynb")
    done = fallow("render", "--saved", "a.ipynb", "--out", ".", cwd=tmp_path)
    assert done.returncode == 0 and not (tmp_path / "ran").exists()
    assert "code cell 1 has an error" in done.stderr and "code cell 9 was not run" in done.stderr
    page = BeautifulSoup((tmp_path / "a.html").read_text(), "html.parser")
    assert re.match("(?s)Saved outputs.*not all run once", page.find(class_="notice").get_text())
    assert page.find("pre", string="a slip") and page.td and len(page("fallow-figure")) == 6 and not page.progress
    assert "saved outputs" in (tmp_path / "index.html").read_text()


def test_bad_requests_are_refused_in_one_line(tmp_path):
    notebook = write_notebook(tmp_path / "a.ipynb", "1")
    (tmp_path / "cut.ipynb").write_text(notebook.read_text()[:50])
    for folder, name in ("site", "index.html"), ("notes", "a.html"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / name).write_text("my own")
    locked = write_notebook(tmp_path / "locked.ipynb", "1")
    locked.chmod(0o444)
    (tmp_path / "notes/pages.toml").write_text('side_by_side = "all"')
    for arguments, cause in [
        ([notebook, "--save", "--quick"], "not allowed with"),
        ([tmp_path / "none.ipynb"], "none.ipynb: No such file"),
        ([tmp_path / "cut.ipynb"], "not a Jupyter notebook"),
        ([notebook, "--out", tmp_path / "site"], "index.html that Fallow did not write"),
        ([notebook, "--out", tmp_path / "notes"], "a.html that Fallow did not write"),
        ([locked, "--save", "--out", tmp_path], "locked.ipynb: it is read-only"),
        ([write_notebook(tmp_path / "notes/b.ipynb", "1"), "--out", tmp_path], "pages.toml: it takes only"),
    ]:
        done = fallow("render", *arguments)
        assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr
        assert cause in done.stderr
    assert {page.read_text() for page in tmp_path.glob("*/*.html")} == {"my own"}


# All that marked a page of the first release as Fallow's.
RELEASED_PAGE = """<head><meta name="generator" content="Fallow">
<title>Earlier</title><style></style></head><body><main>
<p>Old numbers</p></main></body>"""


def edit_and_wait(name, other):
    """A cell that edits its own notebook, as its author might, and then waits for another to have done so."""
    return f"""var self = Path.of("{name}.ipynb");
Files.writeString(self, Files.readString(self).replace("dra" + "ft", "final"));
Files.createFile(Path.of("{name}.began"));
for (int i = 0; i < 6000 && !Files.exists(Path.of("{other}.began")); i++) Thread.sleep(10);
Files.exists(Path.of("{other}.began"))"""


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    """One run with --save of three notebooks: the first two are edited meanwhile, and the third kills its kernel."""
    if os.process_cpu_count() < 2:
        pytest.skip("needs two cores")
    folder = tmp_path_factory.mktemp("edited")
    (folder / "pages.toml").write_text('side_by_side = ["text", "code"]')
    write_notebook(folder / "real.ipynb", "# A draft", edit_and_wait("text", "code")).chmod(0o640)
    (folder / "text.ipynb").symlink_to("real.ipynb")
    write_notebook(folder / "code.ipynb", edit_and_wait("code", "text"), '"draft"')
    both_done = 'Files.readString(Path.of("text.html")).length() + Files.readString(Path.of("code.html")).length()'
    write_notebook(folder / "dies.ipynb", "# Dies", both_done, "\nRuntime.getRuntime().halt(1);")
    for name in "dies.html", "published.html":
        (folder / name).write_text(RELEASED_PAGE)
    (folder / "published.html").chmod(0o604)
    (folder / "text.html").symlink_to("published.html")
    done = fallow("render", "text.ipynb", "code.ipynb", "dies.ipynb", "--save", "--out", ".", cwd=folder)
    assert done.returncode == 1 and "2 of 3 notebooks failed" in done.stderr, done.stderr
    return folder, done.stderr


def test_save_keeps_text_edited_meanwhile_and_adds_the_outputs(edited):
    cells = nbformat.read(edited[0] / "real.ipynb", as_version=4).cells
    assert cells[0].source == "# A final" and cells[1].outputs


def test_save_leaves_alone_a_notebook_whose_code_was_edited(edited):
    folder, said = edited
    cells = nbformat.read(folder / "code.ipynb", as_version=4).cells
    assert (cells[1].source, cells[1].outputs) == ('"final"', [])
    assert "code.ipynb: its code was edited while it ran" in said
    assert "<pre>draft</pre>" in (folder / "code.html").read_text()


def test_saves_write_through_links_and_keep_permissions(edited):
    for link, mode in ("text.ipynb", 0o640), ("text.html", 0o604):
        assert (edited[0] / link).is_symlink() and (edited[0] / link).stat().st_mode & 0o777 == mode
    assert "A draft" in (edited[0] / "published.html").read_text()


def test_marked_notebooks_run_side_by_side_and_the_next_waits_for_both(edited):
    folder, said = edited
    assert all("<pre>true</pre>" in (folder / name).read_text() for name in ("text.html", "code.html"))
    assert "dies.ipynb: code cell 1" not in said


def test_marked_notebooks_share_jvms_and_nothing_that_they_declare(tmp_path):
    (tmp_path / "pages.toml").write_text('side_by_side = ["shared-*"]')
    pid = 'Files.writeString(Path.of("NAME.pid"), "" + ProcessHandle.current().pid());'
    run = 'Experiment.on(Band.markov(2)).seeds(1).evalSlots(9).run(policy("earlier", seen -> 0));'
    paths = [
        write_notebook(tmp_path / "shared-a.ipynb", "int left = 1; record Band() {}", pid.replace("NAME", "a")),
        write_notebook(tmp_path / "alone.ipynb", pid.replace("NAME", "alone")),
        write_notebook(tmp_path / "shared-b.ipynb", pid.replace("NAME", "b"), run, "left"),
        write_notebook(tmp_path / "text.ipynb", "# Text"),
        write_notebook(tmp_path / "shared-c.ipynb", pid.replace("NAME", "c")),
    ]
    done = fallow("render", *paths, "--out", tmp_path)
    assert "shared-b.ipynb: code cell 3 failed" in done.stderr and "1 of 5" in done.stderr, done.stderr
    pids = {path.stem: path.read_text() for path in tmp_path.glob("*.pid")}
    assert pids["a"] == pids["b"] == pids["c"] != pids["alone"]
    assert "earlier" not in BeautifulSoup((tmp_path / "shared-c.html").read_text(), "html.parser").main.get_text()
    with pytest.raises(ProcessLookupError):
        os.kill(int(pids["a"]), 0)


def test_a_dead_kernel_names_its_cell_and_marks_the_old_page(edited):
    folder, said = edited
    assert "dies.ipynb: code cell 2 stopped the kernel; it begins: Runtime" in said
    page = BeautifulSoup((folder / "dies.html").read_text(), "html.parser")
    assert re.match("Out of date.*code cell 2.*Old numbers", page.main.get_text(), re.DOTALL)
    index = BeautifulSoup((folder / "index.html").read_text(), "html.parser")
    assert [mark.parent.a["href"] for mark in index("small", string="out of date")] == ["dies.html"]


def test_ctrl_c_stops_the_kernel_and_changes_nothing(tmp_path):
    cell = 'Files.writeString(Path.of("pid"), "" + ProcessHandle.current().pid()); Thread.sleep(60_000);'
    paths = [write_notebook(tmp_path / name, cell) for name in ("a.ipynb", "b.ipynb")]
    (tmp_path / "a.html").write_text(RELEASED_PAGE)
    command = [ROOT / "fallow", "render", *paths, "--out", tmp_path]
    with subprocess.Popen(command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as render:
        while not ((tmp_path / "pid").exists() and (pid := (tmp_path / "pid").read_text())):
            assert render.poll() is None
            time.sleep(0.05)
        render.send_signal(signal.SIGINT)
    assert render.returncode == 130 and (tmp_path / "a.html").read_text() == RELEASED_PAGE
    with pytest.raises(ProcessLookupError):
        os.kill(int(pid), 0)
