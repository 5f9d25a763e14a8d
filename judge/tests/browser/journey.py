"""What the journeys share: a small course, its server, and steps on its pages."""

import json
import shutil
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from chromium import ENTER, TAB, Browser

ROOT = Path(__file__).resolve().parents[3]
PROBLEM = "min-steps"
RIGHT = (ROOT / "solutions/min-steps/accepted/by_layers.py").read_text()
WALKS_INTO_WALL = RIGHT.replace("cells[start] = WALL", "cells[target], cells[start] = OPEN, WALL")
EDITOR = "document.querySelector('.CodeMirror')?.CodeMirror"


def copy_course(course: Path) -> None:
    """One real problem with few tests, so that it is quick."""
    for part in ["problems/common", f"problems/{PROBLEM}", f"testcases/{PROBLEM}/sample"]:
        shutil.copytree(ROOT / part, course / part)
    for part in ["solutions/{}/reference.cpp", "testcases/{}/small/adjacent-wall-target.in",
                 "testcases/{}/small/adjacent-wall-target.ans"]:
        file = part.format(PROBLEM)
        (course / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / file, course / file)
    manifest = course / "problems" / PROBLEM / "problem.json"
    groups = [{"name": "sample", "points": 0}, {"name": "small", "points": 100}]
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "groups": groups}))


class Server:
    def __init__(self, judge: str, course: Path) -> None:
        self.judge = judge
        self.course = course
        self.url = "http://127.0.0.1:0"
        self.instructor: dict[str, str] = {}
        self.options: list[str] = []
        self.start()

    def start(self) -> None:
        """On the port that it had before."""
        self.process = subprocess.Popen(
            [self.judge, "serve", "--port", str(urlsplit(self.url).port), "--json",
             *self.options],
            cwd=self.course, stdout=subprocess.PIPE)
        started = json.loads(next(iter(self.process.stdout or [])))
        self.url = started["url"].rstrip("/")
        self.instructor = self.instructor or started["instructor"]

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate()


class Journey:
    def __init__(self, browser: Browser, server: Server, album: Path | None) -> None:
        self.browser = browser
        self.server = server
        self.album = album
        self.seen: set[str] = set()

    def run(self) -> None:
        raise NotImplementedError

    def save(self, name: str, text: str, encoding: str = "utf-8") -> Path:
        file = self.server.course.parent / name
        file.write_text(text, encoding)
        return file

    def see(self, name: str, words: str, css: str = "main") -> str:
        """Waits for a page, which must fit a phone, be accessible and raise no complaint."""
        browser = self.browser
        text = browser.expect(words, css)
        for device, width, height in [("phone", 375, 700), ("desktop", 1440, 860)]:
            browser.resize(width, height)
            assert browser.evaluate("document.documentElement.scrollWidth") <= width, name
            barriers = [] if name in self.seen else browser.barriers()
            assert not barriers, (name, device, barriers)
            for scheme in ["dark", "light"] if self.album else []:
                browser.devtools("Emulation.setEmulatedMedia",
                                 features=[{"name": "prefers-color-scheme", "value": scheme}])
                browser.photograph(Path(self.album or "", f"{name}-{device}-{scheme}.png"))
        self.seen.add(name)
        complaints = browser.complaints()
        assert not complaints, complaints
        return text

    def see_in_both_languages(self, name: str, words: str) -> None:
        self.see(name, words)
        self.browser.click("[href*='lang=zh']")
        self.see(name + "-zh", "退出", ".personal")
        self.browser.click("[href*='lang=en']")
        self.browser.expect(words)

    def confirm(self, effects: str) -> None:
        self.see("effects", effects, "#effects")
        self.browser.click("#confirm button")
        self.browser.wait_until("!document.querySelector('#effects')")

    def sign_in(self, login: str, password: str) -> None:
        self.browser.open("/healthz")  # a page that still asks for news would get a new cookie
        self.browser.devtools("Network.clearBrowserCookies")
        self.browser.open("/")
        self.browser.type("[name=login]", login + TAB + password + ENTER)
        self.browser.expect("Sign out", ".personal")

    def sign_in_as_instructor(self) -> None:
        self.sign_in(self.server.instructor["login"], self.server.instructor["password"])

    def enrol(self, roster: str) -> dict[str, str]:
        """Returns the passwords by login."""
        self.browser.open("/roster")
        self.browser.fill("[name=pasted]", roster)
        self.browser.click("#import")
        return self.slips()

    def slips(self) -> dict[str, str]:
        self.browser.expect("", ".slips")
        return dict(self.browser.evaluate(
            "[...document.querySelectorAll('.slips dl')]"
            ".map(slip => [...slip.querySelectorAll('code')].map(code => code.textContent))"))

    def set_code(self, text: str) -> None:
        """Leaves the cursor at its end."""
        self.browser.wait_until(f"Boolean({EDITOR})")
        self.browser.evaluate(
            f"[{EDITOR}].forEach(editor => {{ editor.setValue({json.dumps(text)});"
            "editor.focus(); editor.execCommand('goDocEnd'); })")

    def expect_code(self, text: str) -> None:
        self.browser.wait_until(f"{EDITOR}?.getValue() === {json.dumps(text)}")

    def open_editor(self, language: str = "python") -> None:
        self.browser.open(f"/problems/{PROBLEM}")
        self.browser.wait_until(f"Boolean({EDITOR})")
        self.browser.click(f"[name=language] [value={language}]")

    def hand_in(self, text: str, verdict: str) -> None:
        self.open_editor()
        self.set_code(text)
        self.browser.click("#submit")
        self.browser.expect(verdict, "#news")
