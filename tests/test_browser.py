"""JupyterLab in headless Chromium."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest
from browsing import assert_drawn_quietly, chromium, cut_off, wait_for
from conftest import ROOT
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """Opens a copy of a notebook, without its outputs, in ./fallow lab. Training is cut short, as by --quick."""
    folder = tmp_path_factory.mktemp("lab")
    log = folder / "lab.log"
    private = {name: str(folder / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    env = {**os.environ, **private, "FALLOW_RENDER": "quick"}
    command = [ROOT / "fallow", "lab", "--no-browser", f"--ServerApp.root_dir={folder}", "--expose-app-in-browser"]

    def open_in(browser, path, *beside):
        notebook = json.loads(path.read_bytes())
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None)
        (folder / path.name).write_text(json.dumps(notebook))
        for name in beside:
            shutil.copy(path.with_name(name), folder)
        browser.set_window_size(1200, 3000)
        browser.get(f"{found[1]}/lab/workspaces/{path.stem}/tree/{path.name}{found[2]}")
        until(browser, lambda: "Fallow (Java) | Idle" in browser.execute_script("return document.body.innerText"))

    with log.open("w") as out, subprocess.Popen(command, stderr=out, env=env) as server:
        try:
            while not (found := re.search(r"(http://127\.0\.0\.1:\d+)/\S*(\?token=\w+)\s", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.2)
            yield open_in
        finally:
            server.terminate()


def until(browser, condition):
    return WebDriverWait(browser, 120, poll_frequency=0.2).until(lambda _: condition())


def choose(browser, menu, command):
    browser.find_element(By.XPATH, f"//*[@class='lm-MenuBar-itemLabel'][.='{menu}']").click()
    browser.find_element(By.CSS_SELECTOR, f'.lm-Menu [data-command="{command}"]').click()


def code_cells(browser):
    return browser.execute_script(
        """return [...jupyterapp.shell.currentWidget.content.model.cells]
            .filter(cell => cell.type == "code")
            .map(cell => ({...cell.toJSON(), busy: cell.executionState == "running"}))"""
    )


def type_into(browser, nth, text):
    """Replaces the text of a code cell, and leaves the cursor in it."""
    editor = browser.execute_script(
        """const notebook = jupyterapp.shell.currentWidget.content;
        const cell = notebook.widgets.filter(cell => cell.model.type == "code").at(arguments[0]);
        return notebook.scrollToCell(cell).then(() => cell.ready).then(() => cell.node.querySelector(".cm-content"))""",
        nth,
    )
    editor.click()
    editor.send_keys(Keys.CONTROL, "a")
    editor.send_keys(text)
    return editor


def value_in_last_cell(browser, code):
    before = code_cells(browser)[-1]["execution_count"]
    type_into(browser, -1, code).send_keys(Keys.CONTROL, Keys.ENTER)
    until(browser, lambda: code_cells(browser)[-1]["execution_count"] not in (None, before))
    until(browser, lambda: code_cells(browser)[-1]["outputs"])
    return code_cells(browser)[-1]["outputs"][0]["data"]["text/plain"]


def test_lab_draws_plots_offline_that_fit_a_narrow_window_and_no_bar_outlives_its_kernel(browser, lab, tour):
    lab(browser, tour, "note.txt")
    choose(browser, "Run", "runmenu:run-all")
    assert_drawn_quietly(browser)
    wait_for(browser, "mjx-container")

    wait_for(browser, ".js-plotly-plot .cbtitle")
    plot = browser.find_element(By.CSS_SELECTOR, ".js-plotly-plot")
    browser.set_window_size(900, 5000)
    until(browser, lambda: plot.rect["width"] < 500 and cut_off(browser) == [])
    assert plot.rect["height"] == 420

    # This lab's own host draws no bars.
    draws = """var host = new NotebookHost((id, it, again) -> display(it.get("text/html"), "text/html"), Map.of());
        var bar = host.progress("work"); Thread.sleep(600); bar.report(0.5); Thread.sleep(99_000);"""
    browser.execute_script("jupyterapp.shell.currentWidget.model.sharedModel.getCell(1).setSource(arguments[0])", draws)
    choose(browser, "Run", "runmenu:run-all")
    bar = until(browser, lambda: browser.find_element(By.TAG_NAME, "progress"))
    assert bar.is_displayed()
    browser.execute_script("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    until(browser, lambda: not bar.is_displayed())


def test_the_quick_start_keeps_its_values_when_edited_interrupted_and_run_again(browser, lab):
    lab(browser, ROOT / "notebooks/01-quick-start.ipynb")
    choose(browser, "Run", "runmenu:run-all")
    until(browser, lambda: all(cell["execution_count"] for cell in code_cells(browser) if cell["source"]))
    first = code_cells(browser)[0]["source"]
    values = 'List.of(was, results.interval("dqn", "reward").mean(), busier.summary().print().hashCode())'
    before = json.loads(value_in_last_cell(browser, 'var was = results.interval("dqn", "reward").mean(); ' + values))
    assert before[0] == before[1] > 0

    edited = first.replace("Paper.multipleUsers();", 'Paper.multipleUsers().users(2); display("begun");')
    assert edited != first
    type_into(browser, 0, edited.replace(".run(", ".slots(500_000_000).run("))
    choose(browser, "Run", "runmenu:run-all")
    until(browser, lambda: "begun" in str(code_cells(browser)[0]["outputs"]))
    time.sleep(0.5)
    choose(browser, "Kernel", "kernelmenu:interrupt")
    until(browser, lambda: not any(cell["busy"] for cell in code_cells(browser)))
    interrupted, *later = code_cells(browser)
    assert "Interrupted." in interrupted["outputs"][-1]["traceback"]
    assert [cell["outputs"] for cell in later] == [[]] * len(later)
    assert json.loads(value_in_last_cell(browser, values)) == before

    type_into(browser, 0, edited).send_keys(Keys.CONTROL, Keys.ENTER)
    was, now, busier = json.loads(value_in_last_cell(browser, values))
    assert (was, busier) == (before[0], before[2]) and 0 < now != was
