"""JupyterLab and a rendered page in headless Chromium."""

import json
import os
import re
import shutil
import subprocess
import time
from urllib.parse import urlsplit

import pytest
from conftest import AWKWARD, ROOT
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver on PATH")


@pytest.fixture
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in "headless disable-gpu disable-quic disable-component-update window-size=1200,3000".split():
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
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


def wait_for(browser, selector, count=1):
    WebDriverWait(browser, 120).until(lambda _: len(browser.find_elements(By.CSS_SELECTOR, selector)) >= count)


def assert_drawn_quietly(browser):
    wait_for(browser, ".js-plotly-plot .barlayer .point", 4)
    wait_for(browser, ".js-plotly-plot .scatterlayer .js-line")
    for selector in ("td", ".legendtext", ".xtick text", ".gtitle"):
        texts = [node.get_attribute("textContent") for node in browser.find_elements(By.CSS_SELECTOR, selector)]
        assert AWKWARD in texts, selector
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = [urlsplit(e["params"]["request"]["url"]) for e in events if e["method"] == "Network.requestWillBeSent"]
    assert urls
    assert [url.geturl() for url in urls if url.scheme.startswith("http") and url.hostname != "127.0.0.1"] == []


def test_page_draws_its_plots_offline(browser, tour):
    browser.get(tour.with_suffix(".html").as_uri())
    assert_drawn_quietly(browser)
    assert browser.find_element(By.TAG_NAME, "math").size["width"] > 0


def test_lab_runs_a_notebook_and_draws_its_plots_offline(browser, lab):
    browser.get(lab)
    WebDriverWait(browser, 120).until(
        lambda _: "Fallow (Java) | Idle" in browser.find_element(By.TAG_NAME, "body").text
    )
    browser.find_element(By.XPATH, "//*[@class='lm-MenuBar-itemLabel'][.='Run']").click()
    browser.find_element(By.CSS_SELECTOR, '.lm-Menu [data-command="runmenu:run-all"]').click()
    assert_drawn_quietly(browser)
    wait_for(browser, "mjx-container")
