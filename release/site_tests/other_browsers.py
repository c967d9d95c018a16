#!/usr/bin/env python3
"""Plays a deal, its review and a study offline in Firefox and WebKit, as the tests do in Chromium.

On Debian it needs the packages firefox-esr, webkit2gtk-driver and xvfb, and selenium from PyPI. It fetches geckodriver.
WebKit needs a display, so without one run it under xvfb-run.
"""

import argparse
import shutil
import sys
import time
from pathlib import Path

from host import Host
from selenium import webdriver
from visitor import Visitor, play_offline

sys.path.append(str(Path(__file__).parents[1]))
from tools import BuildError, conda_environment, exit_on_failure


def program(name, package):
    if not (path := shutil.which(name)):
        raise BuildError(f"{name} is missing: on Debian, install {package}.")
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox") or program("firefox-esr", "firefox-esr")
    options.add_argument("-headless")
    driver = conda_environment("geckodriver", ["geckodriver"]) / "bin" / "geckodriver"
    return webdriver.Firefox(options, webdriver.FirefoxService(str(driver)))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver", "webkit2gtk-driver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS = {"firefox": firefox, "webkit": webkit}


def check(site, name):
    started = time.monotonic()
    with BROWSERS[name]() as driver, Host(site) as host:
        visitor = Visitor(host.url, driver.get, lambda expression: driver.execute_script(f"return {expression}"))
        play_offline(visitor, host)
        print(f"{name} {driver.capabilities['browserVersion']}: passed in {time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path, help="the folder that release/site has built")
    parser.add_argument("--browser", choices=BROWSERS, action="append", help="by default both")
    arguments = parser.parse_args()
    exit_on_failure(lambda: [check(arguments.site, name) for name in arguments.browser or BROWSERS])
