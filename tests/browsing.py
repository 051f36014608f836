"""Where Chromium is, and how the browser tests and benchmarks start it."""

import os
import shutil

import pytest

# Chromium builds an address bar for each new context even when it is headless, which takes a second, and
# under RenderDocument a compositor for each page. This list replaces Playwright's, and so repeats it.
UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "RenderDocument,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay,MediaRouter,"
    "HttpsFirstBalancedModeAutoEnable,PaintHolding,SuppressFullscreenFromUnfocusedView,OptimizationHints,"
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,TcpPortRandomizationWin,AimEnabled,"
    "NetworkTimeServiceQuerying,PreconnectToSearch,SkipListAccountsWithoutGaiaCookies"
)
# Optimizing Pyodide or axe takes longer than any test then runs it, and no core is free to collect garbage.
UNOPTIMIZED = (
    "--no-turbofan --invocation-count-for-maglev=5000 --no-wasm-tier-up --no-wasm-dynamic-tiering "
    "--single-threaded-gc"
)
LEAN = ["--disable-gpu", f"--disable-features={UNUSED}", f"--js-flags={UNOPTIMIZED}"]


def give_up(reason):
    """Skip a test whose browser is missing. In CI, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def find_chromium():
    """The path of the browser, or None. The one with no windows is the quickest."""
    usual = ["chromium-headless-shell", "chromium", "google-chrome", "chromium-browser"]
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else usual
    return next(filter(None, map(shutil.which, names)), None)
