"""One lab, from the roster to a rejudge."""

import os
import subprocess

from chromium import CONTROL, ENTER, TAB
from journey import PROBLEM, RIGHT, WALKS_INTO_WALL, Journey

# Right on the samples, and wrong on the test that the instructor adds.
LUCKY = RIGHT.replace("print(", "(lambda steps: print(12 if steps == 13 else steps))(")
CORRIDOR = "1 14\n" + " ".join("0" * 14) + "\n0 0 0 13\n"


class Week(Journey):
    def enrol_class(self) -> list[str]:
        browser = self.browser
        browser.open("/roster")
        browser.fill("[name=pasted]", "Login\tName\nlw42\t李伟\nmg7\tMaria Garcia\nzo3\t<b>Zoe\n")
        browser.click("#import")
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
        browser.open("/staff/assignments")
        browser.fill("[name=zone]", "Asia/Shanghai")
        browser.type("[name=zone]", ENTER)
        browser.expect("Saved")
        browser.open(f"/class/{PROBLEM}")
        browser.click(".tabs [href*=assignment]")
        self.see("deadline", "Due (Asia/Shanghai)")
        browser.fill("[name=due]", "2099-03-01T23:59")
        browser.type("[name=days]", ENTER)
        browser.expect("2099-03-01 23:59", "tbody")
        browser.open("/")
        assert browser.evaluate("document.querySelector('time').dateTime") == "2099-03-01T15:59:59Z"

    def fail_and_learn_why(self) -> None:
        browser = self.browser
        browser.click(".cards h2 a")
        self.see("problem", "Sample input 1")
        assert browser.evaluate("document.querySelector('.sample img').naturalWidth") > 1
        browser.click(".upload summary")
        browser.type("[name=file]", str(self.save("mine.py", WALKS_INTO_WALL)))
        self.expect_code(WALKS_INTO_WALL)
        browser.click("#submit")
        browser.expect("Wrong answer", "#news")
        browser.open("/submissions/1")
        self.see("wrong", "Wrong answer", "[data-state=done]")
        assert browser.evaluate("document.querySelectorAll('.hints, .result .picture').length") == 2
        browser.click("[href*='lang=zh']")
        self.see("wrong-zh", "答案错误")
        browser.click("[href*='lang=en']")
        browser.expect("Wrong answer")

    def use_account(self, password: str) -> None:
        browser = self.browser
        browser.click(".account")
        browser.expect("API token")
        browser.type("[name=current]", TAB.join([password, "a longer one", "a longer one"]) + ENTER)
        self.see("account", "Your password is changed")
        browser.click("[action='/account/token'] button")
        self.see("token", "Copy your token")
        token = browser.expect("", "#token")
        browser.post("refresh")
        assert browser.expect("", "#token") == token
        wrong = self.save("mine.py", WALKS_INTO_WALL)
        call = subprocess.run(
            [self.server.judge, "submit", PROBLEM, wrong, "--server", browser.site],
            env={**os.environ, "JUDGE_TOKEN": token}, capture_output=True, text=True, check=False)
        assert call.returncode == 1 and "WA" in call.stdout, call
        browser.open("/submissions")
        self.see("history", "#2 The Fewest Steps")

    def pass_without_javascript(self) -> None:
        browser = self.browser
        browser.devtools("Emulation.setScriptExecutionDisabled", value=True)
        browser.open(f"/problems/{PROBLEM}")
        browser.click("noscript [href*='=py']")
        browser.expect("Python", "option:checked[selected]")
        browser.fill("#source", LUCKY)
        browser.click("#run")
        browser.expect("hands nothing in", "#news")
        assert browser.value("#source") == LUCKY
        browser.click("#submit")
        browser.expect("Accepted", "[data-state=done]")
        browser.devtools("Emulation.setScriptExecutionDisabled", value=False)
        browser.open("/")
        self.see("problems", "100 / 100")
        browser.open("/submissions/1")
        self.see("error", "no such page")

    def keep_draft_on_error(self) -> None:
        browser = self.browser
        browser.open(f"/problems/{PROBLEM}")
        self.set_code(" ")
        browser.press(CONTROL + ENTER)
        browser.expect("empty", "#refusal")
        self.expect_code(" ")

    def add_test_and_rejudge(self) -> None:
        browser = self.browser
        browser.open(f"/class/{PROBLEM}")
        self.see("overview", "Wrong answer")
        browser.click(".tabs [href$=edit]")
        browser.click(".pills [href$=tests]")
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

    def run(self) -> None:
        self.browser.open("/")
        self.see("sign-in", "Sign in")
        self.sign_in_as_instructor()
        passwords = self.enrol_class()
        self.set_deadline()
        self.sign_in("lw42", passwords[0])
        self.fail_and_learn_why()
        self.use_account(passwords[0])
        self.sign_in("mg7", passwords[1])
        self.pass_without_javascript()
        self.keep_draft_on_error()
        self.sign_in_as_instructor()
        self.add_test_and_rejudge()
        self.browser.click("[action='/sign-out'] button")
        self.browser.expect("Sign in", "h1")
