"""A class's week with `judge serve`, in Chromium.

usage: journeys.py JUDGE [FOLDER]

With FOLDER, it saves a screenshot of each page there, at desktop and phone width.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from chromium import CONTROL, ENTER, TAB, Browser, start_browser

ROOT = Path(__file__).resolve().parents[2]
PROBLEM = "min-steps"
RIGHT = (ROOT / "solutions/min-steps/accepted/by_layers.py").read_text()
# Right on the samples, and wrong on the test that the instructor adds.
LUCKY = RIGHT.replace("print(", "(lambda steps: print(12 if steps == 13 else steps))(")
WALKS_INTO_WALL = RIGHT.replace("cells[start] = WALL", "cells[target], cells[start] = OPEN, WALL")
CORRIDOR = "1 14\n" + " ".join("0" * 14) + "\n0 0 0 13\n"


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


class Week:
    def __init__(self, browser: Browser, judge: str, folder: Path, album: Path | None) -> None:
        self.browser = browser
        self.judge = judge
        self.album = album
        self.wrong = folder / "mine.py"
        self.wrong.write_text(WALKS_INTO_WALL)

    def see(self, name: str, words: str, css: str = "main") -> str:
        """Waits for a page, which must fit a phone and raise no complaint."""
        browser = self.browser
        text = browser.expect(words, css)
        for device, width, height in [("phone", 375, 700), ("desktop", 1280, 800)]:
            browser.resize(width, height)
            assert browser.evaluate("document.documentElement.scrollWidth") <= width, name
            if self.album:
                browser.photograph(self.album / f"{name}-{device}.png")
        complaints = browser.complaints()
        assert not complaints, complaints
        return text

    def sign_in(self, login: str, password: str) -> None:
        self.browser.devtools("Network.clearBrowserCookies")
        self.browser.open("/")
        self.browser.type("[name=login]", login + TAB + password + ENTER)
        self.browser.expect("Problems", "h1")

    def enrol_class(self) -> list[str]:
        browser = self.browser
        browser.open("/roster")
        browser.fill("[name=pasted]", "Login\tName\nlw42\t李伟\nmg7\tMaria Garcia\nzo3\t<b>Zoe\n")
        browser.click("[action='/roster'] button")
        assert "<b>Zoe" in self.see("slips", "New accounts: 3")
        passwords = browser.evaluate("[...document.querySelectorAll('.command')]"
                                     ".map(code => code.textContent)")
        browser.open("/roster")
        self.see("roster", "Maria Garcia")
        self.browser.click("[data-tick-all]")
        assert self.browser.evaluate("document.querySelectorAll('tbody :checked').length") == 3
        return list(passwords)

    def set_deadline(self) -> None:
        browser = self.browser
        browser.open(f"/class/{PROBLEM}/deadline")
        assert browser.value("[name=zone]")
        browser.fill("[name=minute]", "2099-03-01T23:59")
        browser.fill("[name=zone]", "Asia/Shanghai")
        browser.type("[name=zone]", ENTER)
        self.see("deadline", "The deadline is changed")
        assert browser.evaluate("document.querySelector('time').dateTime") == "2099-03-01T15:59:59Z"
        browser.devtools("Emulation.setTimezoneOverride", timezoneId="Asia/Tokyo")
        browser.open(f"/class/{PROBLEM}/deadline")
        assert browser.value("[name=minute]") == "2099-03-02T00:59"
        assert browser.value("[name=zone]") == "Asia/Tokyo"
        browser.devtools("Emulation.setTimezoneOverride", timezoneId="")

    def fail_and_learn_why(self) -> None:
        browser = self.browser
        browser.click(".cards h2 a")
        self.see("problem", "Sample input 1")
        assert browser.evaluate("document.querySelector('.sample img').naturalWidth") > 1
        assert "#include" in browser.value("#source")
        browser.type("#source", "// my draft")
        browser.post("refresh")
        assert "// my draft" in browser.value("#source")
        browser.type("[name=file]", str(self.wrong))
        browser.click(".editor button")
        self.see("live", "Submission #1")
        self.see("wrong", "Wrong answer", "[data-state=done]")
        assert browser.evaluate("document.querySelectorAll('.hints, .result .picture').length") == 2
        browser.click("[href*='lang=zh']")
        self.see("wrong-zh", "答案错误")
        browser.click("[href*='lang=en']")
        browser.expect("Wrong answer")
        browser.click("[href*='from=1']")
        browser.expect("Your latest")
        browser.type("#source", "    // indented" + ENTER + "// too")
        browser.post("refresh")
        self.see("again", "Your latest")
        assert browser.value("#source") == WALKS_INTO_WALL + "    // indented\n    // too"

    def use_account(self, password: str) -> None:
        browser = self.browser
        browser.click(".account")
        browser.expect("API token")
        browser.type("[name=current]", TAB.join([password, "a longer one", "a longer one"]) + ENTER)
        self.see("account", "Your password is changed")
        browser.click("[action='/account/token'] button")
        self.see("token", "shown only once")
        token = browser.expect("", "#token")
        call = subprocess.run([self.judge, "submit", PROBLEM, self.wrong, "--server", browser.site],
                              env={**os.environ, "JUDGE_TOKEN": token},
                              capture_output=True, text=True, check=False)
        assert call.returncode == 1 and "WA" in call.stdout, call
        browser.open("/submissions")
        self.see("history", "#2 min-steps")

    def pass_without_javascript(self) -> None:
        browser = self.browser
        browser.devtools("Emulation.setScriptExecutionDisabled", value=True)
        browser.open(f"/problems/{PROBLEM}")
        browser.click("noscript [href*='=py']")
        browser.expect("Python", "option:checked[selected]")
        browser.fill("#source", LUCKY)
        browser.click(".editor button")
        browser.expect("Accepted", "[data-state=done]")
        browser.devtools("Emulation.setScriptExecutionDisabled", value=False)
        browser.open("/")
        self.see("problems", "100 / 100")
        browser.open("/submissions/1")
        self.see("error", "no such page")

    def keep_draft_on_error(self) -> None:
        browser = self.browser
        browser.open(f"/problems/{PROBLEM}")
        browser.fill("#source", " ")
        browser.type("#source", CONTROL + ENTER)
        browser.expect("empty", "[role=alert]")
        assert browser.value("#source") == " "

    def add_test_and_rejudge(self) -> None:
        browser = self.browser
        browser.open(f"/class/{PROBLEM}")
        self.see("overview", "Wrong answer")
        browser.click(".tabs [href$=tests]")
        browser.expect("Add a test", "h1")
        browser.fill("[name=input]", CORRIDOR)
        browser.click("[action$=tests] button")
        self.see("tests", "small/added-1 is added")
        browser.click("[action$=rejudge] button")
        assert "Maria Garcia" in self.see("rejudge", "Apply the new results")
        browser.click("[formaction$=commit]")
        browser.expect("The new results now count")
        browser.open("/class")
        assert "Maria Garcia mg7 0 0" in " ".join(self.see("grades", "Total").split())

    def run(self, instructor: dict[str, str]) -> None:
        self.browser.open("/")
        self.see("sign-in", "Sign in")
        self.sign_in(instructor["login"], instructor["password"])
        passwords = self.enrol_class()
        self.set_deadline()
        self.sign_in("lw42", passwords[0])
        self.fail_and_learn_why()
        self.use_account(passwords[0])
        self.sign_in("mg7", passwords[1])
        self.pass_without_javascript()
        self.keep_draft_on_error()
        self.sign_in(instructor["login"], instructor["password"])
        self.add_test_and_rejudge()
        self.browser.click("[action='/sign-out'] button")
        self.browser.expect("Sign in", "h1")


def main(judge: str, album: str | None = None) -> None:
    judge = os.path.abspath(judge)
    os.environ.update(LC_ALL="C.UTF-8", LANGUAGE="en", no_proxy="127.0.0.1")
    os.environ.pop("JUDGE_ROOT", None)
    with tempfile.TemporaryDirectory() as folder:
        course = Path(folder, "course")
        copy_course(course)
        with subprocess.Popen([judge, "serve", "--port", "0", "--json"], cwd=course,
                              stdout=subprocess.PIPE) as server:
            try:
                started = json.loads(next(iter(server.stdout or [])))
                with start_browser(started["url"].rstrip("/"), Path(folder, "profile")) as browser:
                    week = Week(browser, judge, Path(folder), Path(album) if album else None)
                    week.run(started["instructor"])
            finally:
                server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:])
