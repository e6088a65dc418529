"""Headless Chromium, for the tests of JupyterLab and of pages."""

import json
import os
import shutil
from urllib.parse import urlsplit

import pytest
from conftest import AWKWARD
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait


def chromium():
    program, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (program and driver):
        pytest.skip("needs chromium and chromedriver on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = program
    for flag in "headless disable-gpu disable-quic disable-component-update window-size=1200,3000".split():
        options.add_argument(f"--{flag}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE", "performance": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def wait_for(browser, selector, count=1):
    WebDriverWait(browser, 120, 0.1).until(lambda _: len(browser.find_elements(By.CSS_SELECTOR, selector)) >= count)


def assert_drawn_quietly(browser):
    wait_for(browser, ".js-plotly-plot .barlayer .point", 4)
    wait_for(browser, ".js-plotly-plot .scatterlayer .js-line")
    for selector in ("td", ".legendtext", ".xtick text", ".gtitle"):
        texts = [node.get_attribute("textContent") for node in browser.find_elements(By.CSS_SELECTOR, selector)]
        # A long name is wrapped at its spaces.
        assert AWKWARD.replace(" ", "") in [text.replace(" ", "") for text in texts], selector
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = [urlsplit(e["params"]["request"]["url"]) for e in events if e["method"] == "Network.requestWillBeSent"]
    assert urls
    assert [url.geturl() for url in urls if url.scheme.startswith("http") and url.hostname != "127.0.0.1"] == []


def cut_off(browser):
    """The texts that reach beyond their figure, and the figures that reach beyond the room for them."""
    return browser.execute_script(
        """const outside = (node, frame) => {
            const [a, b] = [node.getBoundingClientRect(), frame.getBoundingClientRect()];
            return a.width && Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 1;
        };
        return [...document.querySelectorAll(".js-plotly-plot .main-svg, .js-plotly-plot text")]
            .filter(node => outside(node, node.ownerSVGElement ?? node.closest(".js-plotly-plot").parentElement))
            .map(node => node.textContent)"""
    )
