"""JupyterLab in headless Chromium."""

import json
import os
import re
import shutil
import subprocess
import time

import pytest
from browsing import assert_drawn_quietly, chromium, wait_for
from conftest import ROOT
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


@pytest.fixture
def browser():
    with chromium() as driver:
        yield driver


@pytest.fixture
def lab(tour, tmp_path):
    """The address, with its token, of ./fallow lab on a folder that holds the tour without its outputs."""
    notebook = json.loads(tour.read_bytes())
    for cell in notebook["cells"][1:]:
        cell.update(outputs=[], execution_count=None)
    (tmp_path / "tour.ipynb").write_text(json.dumps(notebook))
    shutil.copy(tour.with_name("note.txt"), tmp_path)
    log = tmp_path / "lab.log"
    private = {name: str(tmp_path / name) for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")}
    command = [ROOT / "fallow", "lab", "--no-browser", f"--ServerApp.root_dir={tmp_path}"]
    with log.open("w") as out, subprocess.Popen(command, stderr=out, env={**os.environ, **private}) as server:
        try:
            while not (found := re.search(r"(http://127\.0\.0\.1:\d+)/\S*(\?token=\w+)\s", log.read_text())):
                assert server.poll() is None, log.read_text()
                time.sleep(0.2)
            yield f"{found[1]}/lab/tree/tour.ipynb{found[2]}"
        finally:
            server.terminate()


def test_lab_runs_a_notebook_and_draws_its_plots_offline(browser, lab):
    browser.get(lab)
    WebDriverWait(browser, 120).until(
        lambda _: "Fallow (Java) | Idle" in browser.find_element(By.TAG_NAME, "body").text
    )
    browser.find_element(By.XPATH, "//*[@class='lm-MenuBar-itemLabel'][.='Run']").click()
    browser.find_element(By.CSS_SELECTOR, '.lm-Menu [data-command="runmenu:run-all"]').click()
    assert_drawn_quietly(browser)
    wait_for(browser, "mjx-container")
