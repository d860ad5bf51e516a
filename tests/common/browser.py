"""One headless Chromium for a whole class of tests, which opens only local files and servers."""

import os
import shutil
import unittest

from support import ProgramTest

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
except ImportError:
    webdriver = None

DRIVER = shutil.which("chromedriver")
WIDE, NARROW = 1280, 390
HEIGHT = 800

FLAGS = [
    "--headless=new",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-smooth-scrolling",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
AFTER_FRAMES = """const wait = frames => frames ? requestAnimationFrame(() => wait(frames - 1))
                                              : arguments[0]();
                  wait(7);"""
# Wholly on the screen, within what scrolls it, and under no other element.
IS_IN_SIGHT = """const box = arguments[0].getClientRects()[0];
                 return [[box.left + 2, box.top + 2], [box.right - 2, box.bottom - 2]].every(
                   ([x, y]) => arguments[0].contains(document.elementFromPoint(x, y)));"""


@unittest.skipUnless(webdriver and DRIVER, "Selenium or Chromium's driver is missing")
class BrowserTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        for flag in FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        cls.browser = webdriver.Chrome(service=Service(DRIVER), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def visit(self, page, width, fragment=""):
        # A window cannot be as narrow as a phone.
        size = {"width": width, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        self.browser.get("about:blank")
        self.browser.get(page.as_uri() + fragment)
        self.settle()

    def settle(self):
        self.browser.execute_async_script(AFTER_FRAMES)

    def js(self, expression, *arguments):
        return self.browser.execute_script("return " + expression, *arguments)

    def one(self, selector):
        return self.browser.find_element("css selector", selector)

    def texts(self, selector):
        return self.js(
            "[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def scroll_to(self, element):
        for _ in range(2):
            self.js("arguments[0].scrollIntoView({block: 'center'})", element)
            self.settle()

    def click(self, element):
        element.click()
        self.settle()

    def back(self):
        self.browser.back()
        self.settle()

    def top_of(self, element):
        return self.js("arguments[0].getBoundingClientRect().top", element)

    def assert_in_sight(self, element):
        self.assertTrue(self.browser.execute_script(IS_IN_SIGHT, element), element.text)
