"""A term: an assignment, late work, an extension, an assistant's marking and a mistyped login."""

from datetime import datetime, timedelta, timezone

from chromium import ENTER
from journey import PROBLEM, RIGHT, Journey

ROSTER = ("学号,学生姓名,班级,role\n00123,李伟,A,\n00124,李伟,B,\n0125," + "Wolfeschlegel" * 14 +
          ",A,\n00125,Right Login,A,\nta,Tam,A,assistant\n")


def minute_in(hours: int) -> str:
    return (datetime.now(timezone.utc) + timedelta(hours=hours)).strftime("%Y-%m-%dT%H:%M")


class Term(Journey):
    def see_in_both_languages(self, name: str, words: str) -> None:
        self.see(name, words)
        self.browser.click("[href*='lang=zh']")
        self.see(name + "-zh", "退出", ".personal")
        self.browser.click("[href*='lang=en']")
        self.browser.expect(words)

    def preview_and_import(self) -> dict[str, str]:
        browser = self.browser
        browser.open("/roster")
        browser.type("[name=file]", str(self.save("class.csv", ROSTER, "gbk")))
        browser.type("[name=encoding]", "GB")
        browser.click("[formaction$=preview]")
        assert "李伟" in self.see("preview", "学生姓名")
        browser.click("[action='/roster'] button")
        browser.expect("Tam", "#effects")
        browser.click("#confirm button")
        passwords = self.slips()
        browser.post("refresh")
        self.see_in_both_languages("slips", "New accounts: 5")
        assert self.slips() == passwords
        return passwords

    def set_assignment(self, query: str, opens: int, due: int) -> None:
        browser = self.browser
        browser.open("/staff/assignment" + query)
        if not query:
            browser.type("[name=id]", "week3")
            browser.click(f"[name=problem-{PROBLEM}]")
        for name, value in {"heading": "Week 3", "heading_zh": "第三周", "opens": minute_in(opens),
                            "due": minute_in(due), "percent": "10", "days": "3",
                            "attempts": "4"}.items():
            browser.fill(f"[name={name}]", value)
        self.see("assignment", "Late days")
        browser.type("[name=days]", ENTER)
        browser.expect("Week 3", "tbody")

    def open_person(self, login: str) -> None:
        self.browser.open("/class")
        self.browser.open(self.browser.evaluate(
            "[...document.querySelectorAll('td.person')]"
            f".find(cell => cell.textContent.endsWith(' {login}')).firstChild.pathname"))

    def mark_as_assistant(self) -> None:
        browser = self.browser
        browser.open("/class")
        assert "00124" not in self.see("assistant", "00123")
        browser.open("/submissions/2")
        browser.expect("no such page")
        browser.open("/submissions/1")
        browser.click(".source .line[data-number='3']")
        browser.press("Name this <b>better")
        browser.click("#commenting button")
        self.see("comment", "Name this <b>better", ".comment")
        self.open_person("00123")
        browser.click("[value=adjust]")
        browser.type("[name=points]", "5")
        browser.type("[name=reason]", "Clear code" + ENTER)
        self.see_in_both_languages("person", "plus 5 from the staff: Clear code")
        browser.click("[action$=view] button")
        self.see("viewing", "You see the site as")
        browser.click("[action$=stop-viewing] button")
        browser.expect("Class", ".places")

    def extend_and_merge(self) -> None:
        browser = self.browser
        browser.open("/staff/assignments")
        browser.fill("#extend [name=due]", minute_in(24))
        browser.click("#extend option[value=B]")
        browser.click("#extend button")
        self.see_in_both_languages("assignments", "the section B")
        self.open_person("0125")
        self.see("long-name", "Merge")
        browser.type("[name=into]", "00125" + ENTER)
        browser.expect("Right Login", "h1")
        browser.open("/class")
        self.see_in_both_languages("class", "Week 3")
        table = " ".join(browser.expect("", "tbody").split())
        for row in ["00123 85 late changed 85", "00124 100 100", "00125 80 late 80"]:
            assert row in table, table

    def look_round(self) -> None:
        browser = self.browser
        browser.open(f"/class/{PROBLEM}/similar")
        browser.click("[action$=similar] button")
        browser.expect("Submissions compared: 3")
        browser.click("[href*='pair=']")
        self.see_in_both_languages("similar", "% shared")
        for name, words in [("log", "Merged"), ("status", "Workers"), ("gradebook", "Moodle")]:
            browser.open("/staff/" + name)
            self.see_in_both_languages(name, words)
        browser.open("/roster")
        browser.click("[data-tick-all]")
        browser.click("[action$=confirm] button")
        assert "Tam" not in self.see("reset", "Cancel")

    def run(self) -> None:
        browser = self.browser
        self.sign_in_as_instructor()
        passwords = self.preview_and_import()
        browser.open("/staff/assignments")
        browser.fill("[name=zone]", "UTC")
        browser.type("[action$=course] [name=heading]", "Algorithms" + ENTER)
        browser.expect("", "[role=status]")
        self.set_assignment("", 24, 48)
        self.sign_in("00123", passwords["00123"])
        assert PROBLEM not in browser.expect("Algorithms")
        self.sign_in_as_instructor()
        self.set_assignment("?id=week3", -100, -30)
        for login in ["00123", "00124", "0125"]:
            self.sign_in(login, passwords[login])
            self.hand_in(f"{RIGHT}# by {login}\n", "Accepted")
        browser.open("/")
        self.see_in_both_languages("front", "100, less 20% for 2 days")
        browser.expect("it earns 80% of its score")
        self.sign_in("ta", passwords["ta"])
        self.mark_as_assistant()
        self.sign_in_as_instructor()
        self.extend_and_merge()
        self.look_round()
