"""Firefox and WebKit under Selenium. Each is given its driver, so that Selenium downloads nothing."""

import contextlib
import os
import shutil
import subprocess

from selenium import webdriver

from tests.browsing import give_up

# Firefox looks up no host, so its updates, lists and telemetry go nowhere. The site is at a numeric address.
FIREFOX_SETTINGS = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "javascript.options.wasm_optimizingjit": False,  # as in Chromium
    "fission.autostart": False,  # the rest save starting processes that nothing uses
    "dom.ipc.processPrelaunch.enabled": False,
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or give_up(
        f"{names[0]} is not on PATH: .ci/run shows how to install it"
    )


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in FIREFOX_SETTINGS.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def display():
    """A screen that nobody sees, since WebKitGTK cannot do without one."""
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with display() as screen:
        env = os.environ | {"DISPLAY": screen, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(path, env=env | {"JSC_useOMGJIT": "false"})  # as in Chromium
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver
