"""Pages as their readers meet them: on a desktop and a phone, in the dark, on paper and without scripts."""

import base64
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import nbformat
import pytest
from browsing import assert_drawn_quietly, chromium, cut_off, wait_for
from bs4 import BeautifulSoup
from conftest import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

sys.path.insert(0, str(ROOT / "jupyter"))
import outline  # noqa: E402
import pages  # noqa: E402
import shelf  # noqa: E402

PHONE = 390
SHEET = 718
PIXEL = "R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7"
VERDICTS = """| holds | claim | what is measured | should be | dqn | drqn | seeds |
|---|---|---|---|---|---|---|
| ✓ yes | One user: about 10% more reward | % more reward | 5 to 15 | 11.4 ± 2.4 | 11.4 ± 2.3 | 20 |
| ✗ no | Four users: throughput is close | % more throughput | -5 to 5 | 18.1 ± 2.9 | 20.7 ± 2.9 | 20 |
| ? undecided | Four users: DRQN learns more slowly | more reward than dqn | at most 0 | | 0.1 ± 0.3 | 20 |"""
WIDE_TABLE = "\n".join(["| measurement " * 16 + "|", "|---" * 16 + "|", "| 12345.6789 " * 16 + "|"])
LONG_EQUATION = "$$" + " + ".join(f"x_{{{i}}}" for i in range(40)) + "$$"


def make_page(path, out, *cells):
    """Writes the page of a notebook with these cells, of which a string is Markdown, and gives its warnings."""
    notebook = new_notebook(cells=[new_markdown_cell(c) if isinstance(c, str) else c for c in cells])
    path.parent.mkdir(exist_ok=True)
    nbformat.write(notebook, path)
    text, warnings = pages.page(notebook, path, out, outline.listing(path), "", "full")
    shelf.write(shelf.page_of(path, out), text)
    shelf.refresh(out)
    return warnings


def soup(path):
    return BeautifulSoup(path.read_text(), "html.parser")


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


@pytest.fixture(scope="module")
def page(tour, tmp_path_factory):
    """The tour's saved outputs, after an author's own figure, verdicts, and things too wide for a phone."""
    folder = tmp_path_factory.mktemp("page")
    saved = nbformat.read(tour, as_version=4).cells[:6]
    make_page(folder / "a.ipynb", folder, VERDICTS, '<div class="figure">Mine', WIDE_TABLE, LONG_EQUATION, *saved)
    return folder / "a.html"


def visit(browser, page, width=1200, touch=False, dark=False, scripts=True):
    send = browser.execute_cdp_cmd
    send("Emulation.setDeviceMetricsOverride", {"width": width, "height": 844, "deviceScaleFactor": 1, "mobile": touch})
    send("Emulation.setTouchEmulationEnabled", {"enabled": touch})
    scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
    send("Emulation.setEmulatedMedia", {"features": [scheme]})
    send("Emulation.setScriptExecutionDisabled", {"value": not scripts})
    browser.get_log("browser")
    browser.get(page.as_uri())


def shown(browser, selector):
    return [node for node in browser.find_elements(By.CSS_SELECTOR, selector) if node.is_displayed()]


def within(nodes, width):
    boxes = nodes[0].parent.execute_script("return arguments[0].map(node => node.getBoundingClientRect())", nodes)
    return all(0 <= box["left"] and box["right"] <= width for box in boxes)


def brightness(browser, node):
    """Of a screenshot of the element, from 0 to 255: the commonest level, the least and the most."""
    return browser.execute_script(
        """const image = new Image(); image.src = arguments[0]; await image.decode();
        const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
        canvas.drawImage(image, 0, 0);
        const green = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, i) => i % 4 == 1).sort();
        return [green[green.length >> 1], green[0], green.at(-1)];""",
        "data:image/png;base64," + node.screenshot_as_base64,
    )


def test_desktop_draws_every_plot_offline_beside_an_authors_own_figure(browser, page):
    visit(browser, page)
    wait_for(browser, "fallow-figure .js-plotly-plot", 3)
    assert_drawn_quietly(browser)
    assert not shown(browser, "picture img") and shown(browser, "div.figure")[0].text == "Mine"


def test_long_texts_show_whole_and_a_constellation_shows_in_the_dark(browser, tour):
    visit(browser, tour.with_suffix(".html"), 900, dark=True)
    wait_for(browser, ".js-plotly-plot .main-svg .infolayer .g-gtitle", 6)
    assert cut_off(browser) == []
    *_, lightest = brightness(browser, shown(browser, ".scatterlayer .point")[-1])
    assert lightest > 100


def test_text_and_stills_come_before_any_script(page):
    text = page.read_text()
    assert text.index("</main>") < min(text.index("<script"), 300_000) and len(text) < 3_000_000


def test_without_scripts_the_stills_and_equations_show(browser, page):
    visit(browser, page, scripts=False)
    assert [still.get_property("naturalWidth") > 0 for still in shown(browser, "picture img")] == [True] * 3
    assert len(shown(browser, "mjx-container > svg")) == 2


def test_phone_shows_whole_figures_at_full_size_and_each_verdict_with_its_numbers(browser, page):
    visit(browser, page, PHONE, touch=True)
    assert browser.execute_script("return document.documentElement.scrollWidth") == PHONE
    stills = shown(browser, "picture img")
    assert len(stills) == 3 and within(stills, PHONE)
    assert all(still.rect["width"] >= 0.95 * still.get_property("naturalWidth") for still in stills)
    assert within(shown(browser, "td[data-column]"), PHONE)
    assert len({cell.value_of_css_property("background-color") for cell in shown(browser, "[data-verdict]")}) == 3
    assert "gradient" in shown(browser, "mjx-container[display]")[0].value_of_css_property("background-image")


@pytest.mark.parametrize("width, figure", [(PHONE, "picture img"), (820, ".js-plotly-plot .nsewdrag")])
def test_a_swipe_over_a_figure_scrolls_the_page(browser, page, width, figure):
    visit(browser, page, width, touch=True)
    wait_for(browser, figure, 3)
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", shown(browser, figure)[0])
    before = browser.execute_script("return scrollY")
    for kind, y in [("touchStart", 422), *(("touchMove", y) for y in range(402, 300, -20)), ("touchEnd", None)]:
        points = [{"x": 200, "y": y}] if y else []
        browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    WebDriverWait(browser, 10, 0.1).until(lambda _: browser.execute_script("return scrollY") > before + 40)


@pytest.mark.parametrize("width, figure", [(PHONE, "picture img"), (1200, ".js-plotly-plot .svg-container")])
def test_dark_page_has_light_text_on_a_dark_ground_in_its_figures_too(browser, page, width, figure):
    visit(browser, page, width, dark=True)
    wait_for(browser, figure, 3)
    for selector in figure, ".highlight", "mjx-container":
        ground, _, lightest = brightness(browser, shown(browser, selector)[0])
        assert ground < 50 and lightest > 170, selector


def test_print_has_each_still_whole_on_one_sheet_and_cuts_no_table(browser, page):
    visit(browser, page, dark=True)
    wait_for(browser, ".js-plotly-plot", 3)
    pdf = base64.b64decode(browser.execute_cdp_cmd("Page.printToPDF", {})["data"])
    assert len(re.findall(rb"/Type /Page\b", pdf)) in (2, 3, 4)
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    metrics = {"width": SHEET, "height": 1000, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    assert len(shown(browser, "picture img")) == 3 and not shown(browser, ".js-plotly-plot")
    assert within(shown(browser, "picture img, table, mjx-container > svg"), SHEET)
    assert {figure.value_of_css_property("break-inside") for figure in shown(browser, "fallow-figure")} == {"avoid"}


def test_an_authors_html_makes_no_request(browser, tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        at = f"http://127.0.0.1:{server.server_port}"
        own = f'![logo]({at}/a.png) <link rel="stylesheet" href="{at}/b.css"><script src="{at}/c.js"></script>'
        warnings = make_page(tmp_path / "a.ipynb", tmp_path, own)
        visit(browser, tmp_path / "a.html")
        server.shutdown()
    assert asked == [] and "a.png is on the network" in warnings[0]
    assert browser.find_element(By.LINK_TEXT, "[image: logo]").get_attribute("href") == f"{at}/a.png"


def test_ordinary_latex_is_typeset_as_its_author_meant(browser, tmp_path):
    output = new_output("display_data", {"text/html": "<p>$z_1$ <code>$w$</code></p>"})
    warnings = make_page(
        tmp_path / "a.ipynb",
        tmp_path,
        r"By \eqref{sum}, $\newcommand{\E}{\mathbb E}$ $\arg\max_a \mathcal{Q}$ with $\mathbf y$ if $\text{a<b}$.",
        "\\begin{align}\na &= b_1 * c \\qquad\\qquad \\tag{7}\\label{sum} \\\\\n- d &= e_2 * \\E\n\\end{align}",
        "| gain | unit |\n|---|---|\n| $|h|^2$ | none |",
        r"It costs \$5 or \\$6, with `$HOME` and `$PATH`, and \\(k\\).",
        new_code_cell("z", outputs=[output]),
    )
    assert warnings == []
    page = soup(tmp_path / "a.html")
    texts = [re.sub(r"[\s\u2061]", "", math.get_text()) for math in page("math")]
    assert texts == ["(7)", "", "argmaxaQ", "y", "a<b", "(7)a=b1∗c−d=e2∗E", "|h|2", "k", "z1"]
    assert [mi["mathvariant"] for mi in page("mi", mathvariant=True)] == ["script", "bold", "double-struck"]
    assert [len(row("td")) for row in page.tbody("tr")] == [2]
    assert "It costs $5 or $6, with $HOME and $PATH" in page.main.get_text()
    visit(browser, tmp_path / "a.html", 200, touch=True, scripts=False)
    assert browser.execute_script("return document.documentElement.scrollWidth") == 200, "it scrolls by itself"
    ground, darkest, _ = brightness(browser, shown(browser, "mjx-container[display]")[0])
    assert ground == 255 and darkest < 100


def test_what_cannot_be_shown_is_reported_with_its_cell(tmp_path):
    (tmp_path / "a dot.gif").write_bytes(base64.b64decode(PIXEL))
    attached = new_markdown_cell(
        "![](attachment:b.gif) ![](../a%20dot.gif)", attachments={"b.gif": {"image/gif": PIXEL}}
    )
    faulty = (
        r"$\nosuch$",
        "$x^$",
        "![](attachment:c.png)",
        r"$\frac{a}{b$",
        r"\eqref{none}",
        "# On <Band><br><b>too</b>",
    )
    warnings = make_page(tmp_path / "in/a.ipynb", tmp_path, attached, *faulty)
    assert soup(tmp_path / "a.html").title.text == "On <Band>too"
    assert [image["src"] for image in soup(tmp_path / "a.html")("img")] == [f"data:image/gif;base64,{PIXEL}"] * 2
    causes = [r"2 .*\\nosuch is unknown", "3 .*Missing superscript", "4 .*c.png is missing"]
    causes += [r"5 .*not closed in \$\\frac", "6 .*no equation has the label", "7 .*hides <Band>"]
    assert all(re.match(f"markdown cell {c}", warning) for c, warning in zip(causes, warnings, strict=True))


def test_a_link_leads_to_its_page_once_there_is_one_and_is_text_until_then(browser, tmp_path):
    out = tmp_path / "out"
    out.mkdir()
    (tmp_path / "notes.txt").touch()
    links = "[far](../two/b%20é.ipynb#The-end) [twin](b%20é.ipynb) [never](c.ipynb) [notes](../notes.txt) [lost](d.txt)"
    make_page(tmp_path / "one/a.ipynb", out, links)

    def live():
        return {link.get_text(): link["href"] for link in soup(out / "a.html").main("a", href=True)}

    assert live() == {"notes": "../notes.txt"}
    make_page(tmp_path / "two/b é.ipynb", out, "## The end")
    assert live().keys() == {"far", "notes"}
    visit(browser, out / "a.html")
    browser.find_element(By.LINK_TEXT, "far").click()
    assert browser.find_element(By.CSS_SELECTOR, ":target").text == "The end"

    def live_in(folder):
        visit(browser, folder / "a.html")
        script = "await new Promise(go => setTimeout(go, 200)); return [...document.links].map(link => link.text)"
        return browser.execute_script(script)

    assert live_in(out) == ["Fallow notebooks", "far", "notes"]
    assert live_in(shutil.copytree(out, tmp_path / "sent/out")) == ["Fallow notebooks", "far"]
    shutil.copy(out / "a.html", tmp_path / "sent")
    assert live_in(tmp_path / "sent") == []


def test_index_is_grouped_in_reading_order_and_titles_keep_their_maths(tmp_path):
    (tmp_path / "pages.toml").write_text('[groups]\nFirst = ["verdict", "run*"]\nLast = ["appendix"]')
    titles = {
        "appendix": r"Is $\frac12$ or $1\frac{1}{2}$ enough?",
        "run10": r"At $10^{-6}$ & $C_2$",
        "run2": r"$\frac{a+b}{2}$",
        "verdict": r"$\bar x$",
        "aside": "<b>",
    }
    for name, title in titles.items():
        make_page(tmp_path / f"{name}.ipynb", tmp_path, f"# {title.replace('<', '&lt;')}")
    assert [tag.get_text() for tag in soup(tmp_path / "index.html").select("h2, a")] == [
        *("First", r"$\bar x$", "(a+b)/2", "At 10⁻⁶ & C₂"),
        *("Last", "Is 1/2 or 1(1/2) enough?"),
        *("Other pages", "<b>"),
    ]


def test_overview_opens_with_its_verdict_and_then_the_claims(browser, tmp_path):
    cells = nbformat.read(ROOT / "notebooks/09-overview.ipynb", as_version=4).cells
    check = next(cell for cell in cells if cell.source.startswith("Claims.check"))
    check.outputs = [new_output("display_data", {"text/markdown": VERDICTS})]
    make_page(tmp_path / "a.ipynb", tmp_path, *cells)
    visit(browser, tmp_path / "a.html", PHONE, touch=True)
    assert shown(browser, "h1 + p > strong") and shown(browser, "[data-verdict]")[0].rect["y"] < 600
