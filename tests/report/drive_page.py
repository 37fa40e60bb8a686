"""Uses a report in headless Chromium as an artist would. Its assets are those of report_test.cpp."""
import json
import sys

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

page, odd_name = sys.argv[1:]
options = webdriver.ChromeOptions()
for flag in ("headless", "no-sandbox", "disable-gpu", "disable-dev-shm-usage", "disable-background-networking",
             "disable-component-update", "window-size=1280,900"):
    options.add_argument("--" + flag)
options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})

with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as browser:
    def names():
        return browser.execute_script("return [...document.querySelectorAll('.row a')].map(a => a.textContent)")

    def text():
        return browser.find_element(By.TAG_NAME, "main").text

    def wait_for(words):
        WebDriverWait(browser, 60).until(lambda _: words in text())

    def press(*keys):
        webdriver.ActionChains(browser).send_keys(*keys).perform()

    def open_by_keyboard(name):
        search = browser.find_element(By.ID, "search")
        search.clear()
        search.send_keys(name)
        press(Keys.TAB, Keys.TAB, Keys.ENTER)
        wait_for("All assets")
        WebDriverWait(browser, 60).until(
            lambda _: browser.execute_script("return [...document.images].every(image => image.naturalWidth > 0)"))
        assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth"), "it scrolls sideways"

    browser.get("file://" + page)
    assert names()[0] == "ball", names()
    assert "Cannot be built" in text() and "Scene: yard" in text() and "from 12" in text(), text()

    Select(browser.find_element(By.ID, "order")).select_by_visible_text("Name")
    assert names() == [odd_name, "ball", "courtyard", "fish"], names()
    Select(browser.find_element(By.ID, "order")).select_by_visible_text("Memory")
    assert names()[0] == "courtyard", names()
    browser.find_element(By.ID, "search").send_keys("FIS")
    assert names() == ["fish"], names()

    for width in (1280, 375):
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
        for name, expected in (("fish", ["On the console", "LOD 1", "Cost by distance", "swim"]),
                               ("ball", ["Must change", "Model it with half the polygons"]),
                               ("courtyard", ["Frame time from above", "The slowest views", "of texture memory"]),
                               ("cafe", [odd_name, "</script><b>paint", "fewer polygons would not help"])):
            open_by_keyboard(name)
            for words in expected:
                assert words in text(), (words, text())
            assert "undefined" not in text() and "NaN" not in text(), text()
            press(Keys.ESCAPE)
            wait_for("Search")

    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
    assert [url for url in urls if not url.startswith("data:")] == ["file://" + page], urls
