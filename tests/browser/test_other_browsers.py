"""The built page from file:// in Firefox and WebKit. Opt in with `-m other_browsers`; docs/page.md has the set-up."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

import mcpconf
from support.configs import LOCAL, config

from .visitor import AMBIGUOUS, FAULTY, VALID, WITH_HEADER

pytestmark = pytest.mark.other_browsers
PASTE = """
  const editor = document.querySelector("#config");
  editor.value = arguments[0];
  editor.dispatchEvent(new Event("input"));
"""
FETCH = "fetch(arguments[0], { mode: 'no-cors' }).then(() => 'sent', () => 'refused').then(arguments[1])"


def program(*names):
    # Given no path, Selenium would go and download one.
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"{names[0]} is not on PATH")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.mark.parametrize("start", [firefox, webkit])
def test_check_fix_test_rename_convert_and_translate(start, built_page, host):
    with start() as driver:

        def shown(selector):
            return WebDriverWait(driver, 60).until(
                lambda _: next((e for e in driver.find_elements("css selector", selector) if e.is_displayed()), None)
            )

        def click(selector):
            # A driver scrolls only as far as the window's edge, where the bar for saving may be.
            target = shown(selector)
            driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", target)
            target.click()

        def paste(text):
            driver.execute_script(PASTE, text)
            return shown("#results[aria-busy=false]").get_attribute("data-verdict")

        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        driver.set_window_size(1300, 900)
        driver.get(built_page.as_uri())
        texts = [VALID, AMBIGUOUS, WITH_HEADER, config("codex", notes=LOCAL), config("goose", notes={}), FAULTY]
        assert list(map(paste, texts)) == ["valid", "invalid", "valid", "valid", "invalid", "invalid"]

        click("#fix-all")
        shown("#results[data-verdict=valid]")
        assert shown("#config").get_property("value") == mcpconf.fix(FAULTY).text

        click(".server .head")
        shown("#printed").send_keys("spawn npx ENOENT")
        assert "Failed" in shown(".mark[data-tone=fails]").text
        click("[aria-controls=name-form]")
        shown("#new-name").send_keys(Keys.END, "-2", Keys.ENTER)
        shown(".server[data-server=notes-2]")
        assert "not saved" in shown("#save").text

        click("#language [lang=fr]")
        assert "Testée par vous" in shown("#results[aria-busy=false]").text
        click("#convert")
        assert "notes-server" in shown("dialog[open] pre").text

        driver.execute_script("location.hash = 'add=uvx%20mcp-server-time'")
        click("#add")
        assert "mcp-server-time" in shown("#adding #diff").text
        driver.back()
        shown("#report")

        url, received = host
        assert (driver.execute_async_script(FETCH, url), received) == ("refused", [])
