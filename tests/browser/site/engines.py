"""Starts Chromium, Firefox or WebKitGTK under Selenium, from programs that are already on this computer."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.helpers import ROOT

# Every driver is named, so Selenium Manager never runs. If it did, it must fetch and send nothing.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

# .ci/run puts geckodriver in the last of these.
SEARCHED = os.pathsep.join([*os.get_exec_path(), str(ROOT / ".cache/tools/bin")])


def program(*names):
    if found := next(filter(None, (shutil.which(name, path=SEARCHED) for name in names)), None):
        return found
    give_up = pytest.fail if os.environ.get("TREEPRIMER_EVERY_BROWSER") else pytest.skip
    give_up(f"{Path(names[0]).name} is not installed. On Debian, `sudo .ci/run` installs every browser.")


def chromium(stack):
    options = webdriver.ChromeOptions()
    # The whole browser, as a reader has it, where there is one: CHROMIUM may be the headless shell.
    options.binary_location = program("chromium", "chromium-browser", os.environ.get("CHROMIUM", "chromium"))
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    driver = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = program(
        "MiniBrowser", *map(str, Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    )
    options.add_argument("--automation")
    # WebKitGTK has no headless mode. Xvfb picks a free display, and prints its number once it is ready.
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "GDK_BACKEND": "x11"}
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=environment))


ENGINES = {start.__name__: start for start in (chromium, firefox, webkit)}


@contextmanager
def launch(name):
    with ExitStack() as stack:
        driver = stack.enter_context(ENGINES[name](stack))
        driver.set_window_size(1280, 1000)
        yield driver
