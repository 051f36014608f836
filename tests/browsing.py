"""What the browser tests and benchmarks share: a server on this machine, and where Chromium is."""

import contextlib
import functools
import os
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
# Optimizing Pyodide takes longer than any test then runs it, and no core is free to collect garbage.
UNOPTIMIZED = "--no-turbofan --no-wasm-tier-up --no-wasm-dynamic-tiering --single-threaded-gc"
LEAN = ["--disable-gpu", f"--disable-features={UNUSED}", f"--js-flags={UNOPTIMIZED}"]
SLOWLY = "X-Slowly"


class Quiet(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps a connection open
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass


class Throttled(Quiet):
    """Answers a request with the header SLOWLY as on a first visit over a good mobile connection.

    That is slow enough that a page appears before its fonts, figures and scripts are there.
    Chromium's own throttling would cost more than the page does.
    """

    latency, bytes_per_second = 0.04, 1_250_000
    line = threading.Lock()  # the downloads share it

    @property
    def slow(self):
        return SLOWLY in self.headers

    def end_headers(self):
        if self.slow:
            time.sleep(self.latency)
        self.send_header("Cache-Control", "no-store" if self.slow else "max-age=600")
        super().end_headers()

    def copyfile(self, source, output):
        while chunk := source.read(2**15):
            if self.slow:
                with self.line:
                    time.sleep(len(chunk) / self.bytes_per_second)
            output.write(chunk)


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
