"""The HTML report, opened from its file in headless Chromium."""

import os
import shutil

import pytest

from pylearn.experiments import Curves, Dataset, Resampling, Study

pytestmark = pytest.mark.any_bridge

MARKUP = "<img src=x onerror=alert(1)>"
OFFLINE = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)


@pytest.fixture
def browser(tmp_path):
    webdriver = pytest.importorskip("selenium.webdriver", reason="needs selenium")
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver and shutil.which("dot")):
        pytest.skip("needs chromium, chromedriver and Graphviz's dot on the PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    for flag in (*OFFLINE.split(), f"--user-data-dir={tmp_path / 'profile'}"):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as opened:
        yield opened


def test_the_report_shows_everything_and_needs_nothing(browser, kb_dir, tmp_path):
    X = [{"信号": value} for value in ("蓝", MARKUP, "Não") * 4]
    datasets = [Dataset((X, ["a & b", MARKUP, MARKUP] * 4)), Dataset(kb_dir / "soparia.csv")]
    findings = Study(datasets, ["id3"], Resampling(3), Curves(), in_depth=True).run()
    findings.save(tmp_path)

    browser.get((tmp_path / "report.html").as_uri())

    def texts(selector):
        return [element.text for element in browser.find_elements("css selector", selector)]

    assert texts("h2") == ["data", "soparia"]
    assert {f"{findings.results[1].accuracy:.1%}", MARKUP, "a & b"} <= set(texts("td"))
    pictures = browser.find_elements("css selector", "figure > svg")
    assert len(pictures) == 4  # a curve and a tree for each data set
    assert all(picture.size["width"] > 100 < picture.size["height"] for picture in pictures)
    for word in ("learning curves", "信号", MARKUP):
        assert any(word in text for text in texts("svg text"))
    folded, rules = browser.find_elements("css selector", "pre")[:2]
    assert ":-" in rules.text
    assert not folded.is_displayed()
    browser.find_element("css selector", "summary").click()
    assert MARKUP in folded.text
    assert not browser.find_elements("css selector", "img, script, link, iframe")
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []
