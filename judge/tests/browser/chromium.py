"""As much of WebDriver as the journeys need."""

import base64
import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ENTER, TAB, CONTROL, ESCAPE = "\ue007", "\ue004", "\ue009", "\ue00c"
BACKSPACE, SHIFT, RELEASE = "\ue003", "\ue008", "\ue000"
AXE = Path(__file__).resolve().parents[3] / "build/axe/axe.js"
PATIENCE_S = int(os.environ.get("JUDGE_TEST_PATIENCE_S", 180))
SKIPPED = 77  # as CMakeLists.txt tells ctest
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-dev-shm-usage", "--hide-scrollbars",
         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2"]


class DriverError(Exception):
    pass


def call(method: str, url: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"}, method=method)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(request, timeout=PATIENCE_S) as response:
            return json.load(response)["value"]
    except urllib.error.HTTPError as error:
        raise DriverError(json.load(error)["value"]["message"]) from None


class Browser:
    def __init__(self, session: str, site: str) -> None:
        self.session = session
        self.site = site

    def post(self, command: str, **body: object) -> Any:
        return call("POST", f"{self.session}/{command}", body)

    def devtools(self, command: str, **params: object) -> Any:
        return self.post("goog/cdp/execute", cmd=command, params=params)

    def evaluate(self, expression: str) -> Any:
        return self.post("execute/sync", script="return " + expression, args=[])

    def open(self, path: str) -> None:
        self.post("url", url=self.site + path)

    def element(self, css: str) -> str:
        found: dict[str, str] = self.post("element", using="css selector", value=css)
        return "element/" + next(iter(found.values()))

    def click(self, css: str) -> None:
        self.post(self.element(css) + "/click")

    def count(self, css: str) -> int:
        return len(self.post("elements", using="css selector", value=css))

    def type(self, css: str, keys: str) -> None:
        self.post(self.element(css) + "/value", text=keys)

    def fill(self, css: str, text: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(css)}).value = {json.dumps(text)}")

    def value(self, css: str) -> str:
        return str(call("GET", f"{self.session}/{self.element(css)}/property/value"))

    def expect(self, words: str, css: str = "main") -> str:
        """Waits until the element shows the words, and returns all of its text."""
        deadline = time.monotonic() + PATIENCE_S
        text = ""
        while time.monotonic() < deadline:
            try:
                text = call("GET", f"{self.session}/{self.element(css)}/text")
                if words in text:
                    return text
            except DriverError as error:  # the page is being replaced
                text = str(error)
            time.sleep(0.1)
        raise AssertionError(f"{css} does not show {words!r}:\n{text}")

    def wait_until(self, expression: str) -> None:
        deadline = time.monotonic() + PATIENCE_S
        while not self.evaluate(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.05)

    def press(self, keys: str) -> None:
        """Types wherever the focus is."""
        focused: dict[str, str] = call("GET", f"{self.session}/element/active")
        self.post(f"element/{next(iter(focused.values()))}/value", text=keys)

    def open_tab(self, path: str) -> str:
        """Returns the tab that it leaves."""
        left: str = call("GET", f"{self.session}/window")
        self.post("window", handle=self.post("window/new", type="tab")["handle"])
        self.open(path)
        return left

    def follow_new_tab(self) -> str:
        """Goes to the tab that a click has opened. Returns the tab that it leaves."""
        left: str = call("GET", f"{self.session}/window")
        for _ in range(100):
            if others := set(call("GET", f"{self.session}/window/handles")) - {left}:
                self.post("window", handle=others.pop())
                return left
            time.sleep(0.1)
        raise AssertionError("no tab was opened")

    def close_tab(self, going_to: str) -> None:
        call("DELETE", f"{self.session}/window")
        self.post("window", handle=going_to)

    def go_offline(self, offline: bool) -> None:
        self.devtools("Network.enable")
        self.devtools("Network.emulateNetworkConditions", offline=offline, latency=0,
                      downloadThroughput=-1, uploadThroughput=-1)

    def resize(self, width: int, height: int) -> None:
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height,
                      deviceScaleFactor=1, mobile=False)

    def photograph(self, file: Path) -> None:
        size = self.devtools("Page.getLayoutMetrics")["cssContentSize"]
        image = self.devtools("Page.captureScreenshot", captureBeyondViewport=True,
                              clip={**size, "scale": 1})
        file.write_bytes(base64.b64decode(image["data"]))

    def barriers(self) -> list[str]:
        """What axe-core finds to be serious or critical. scripts/test installs it."""
        if not AXE.exists():
            assert "JUDGE_TEST_STRICT" not in os.environ, f"{AXE} is missing"
            return []
        if not self.evaluate("'axe' in window"):
            self.devtools("Runtime.evaluate", expression=AXE.read_text())
        found = self.post("execute/async", args=[], script=(
            "requestAnimationFrame(() => requestAnimationFrame(() =>"
            " axe.run({preload: false, resultTypes: ['violations']})"
            ".then(results => arguments[0](results.violations))))"))
        return [f"{rule['id']}: {node['html'][:200]}" for rule in found
                if rule["impact"] in ("serious", "critical") for node in rule["nodes"]]

    def complaints(self) -> list[str]:
        """Script errors and breaches of the content security policy since the last call."""
        return [entry["message"] for entry in self.post("se/log", type="browser")
                if entry["level"] == "SEVERE" and entry["source"] != "network"]


def find_browser() -> str:
    """Ends the test if there is none. A snap has a /tmp of its own, and so cannot upload files."""
    for name in ["chromium", "google-chrome"]:
        path = shutil.which(name)
        if path and not path.startswith("/snap/") and shutil.which("chromedriver"):
            return path
    print("Install chromedriver, and Google Chrome or a Chromium that is not a snap.")
    sys.exit(1 if "JUDGE_TEST_STRICT" in os.environ else SKIPPED)


def start_driver() -> tuple["subprocess.Popen[str]", str]:
    """It finds a port that is free for one IP version, and gives up if the other has it."""
    for _ in range(5):
        driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        for line in driver.stdout or []:
            if found := re.search(r"successfully on port (\d+)", line):
                return driver, found[1]
        driver.wait()
    raise DriverError("chromedriver does not start")


@contextmanager
def start_browser(site: str, profile: Path) -> Iterator[Browser]:
    flags = [*FLAGS, f"--user-data-dir={profile}"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # as root it does not start otherwise
    options = {"goog:chromeOptions": {"binary": find_browser(), "args": flags},
               "goog:loggingPrefs": {"browser": "ALL"}}
    driver, port = start_driver()
    with driver:
        try:
            url = f"http://127.0.0.1:{port}/session"
            made = call("POST", url, {"capabilities": {"alwaysMatch": options}})
            session = f"{url}/{made['sessionId']}"
            try:
                yield Browser(session, site)
            finally:
                call("DELETE", session)
        finally:
            driver.terminate()
