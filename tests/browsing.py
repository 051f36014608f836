"""What the browser tests and benchmarks share: a server on this machine, and where Chromium is."""

import contextlib
import functools
import os
import re
import shutil
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

# Chromium builds an address bar for each new context even when it is headless, which takes a second.
# This list replaces Playwright's own, which it therefore repeats from its second line on.
UNUSED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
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
SLOWLY = "X-Slowly"


class Quiet(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps a connection open
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass


class Throttled(Quiet):
    """Answers a request with the header SLOWLY as a slow connection would at its worst, and uncached.

    The page comes in pieces, and whatever it can be drawn without comes only once it has been drawn.
    """

    painted = threading.Event()
    bytes_per_second = 1_250_000

    @property
    def slow(self):
        return SLOWLY in self.headers

    def end_headers(self):
        if self.slow and re.search(r"\.(svg|png|webp|jpe?g|gif|woff2)$|/scripts/|/bundle\.", self.path):
            self.painted.wait(60)
        self.send_header("Cache-Control", "no-store" if self.slow else "max-age=600")
        super().end_headers()

    def copyfile(self, source, output):
        if not (self.slow and self.headers["Sec-Fetch-Dest"] == "document"):
            return super().copyfile(source, output)
        while piece := source.read(2**15):
            output.write(piece)
            time.sleep(len(piece) / self.bytes_per_second)


@contextlib.contextmanager
def serving(folder, handler=Quiet):
    """Serve a folder, and give its address without a final slash."""
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def give_up(reason):
    """Skip a test whose browser is missing. In CI, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def find_chromium():
    """The path of the browser, or None. The one with no windows is the quickest."""
    usual = ["chromium-headless-shell", "chromium", "google-chrome", "chromium-browser"]
    names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else usual
    return next(filter(None, map(shutil.which, names)), None)
