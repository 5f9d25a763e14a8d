"""A term with every kind of change in it, each shown before it applies."""

import subprocess
from datetime import datetime, timedelta, timezone

from chromium import ENTER
from journey import PROBLEM, RIGHT, Journey

ROSTER = ("学号,学生姓名,班级,role\n00123,李伟,A,\n00124,李伟,B,\n0125," + "Wolfeschlegel" * 14 +
          ",A,\n00125,Right Login,A,\nta,Tam,A,assistant\n")


def minute_in(hours: int) -> str:
    return (datetime.now(timezone.utc) + timedelta(hours=hours)).strftime("%Y-%m-%dT%H:%M")


class Term(Journey):
    def preview_and_import(self) -> dict[str, str]:
        browser = self.browser
        browser.open("/roster")
        browser.type("[name=file]", str(self.save("class.csv", ROSTER, "gbk")))
        browser.type("[name=encoding]", "GB")
        browser.click("[formaction$=preview]")
        assert "李伟" in self.see("preview", "学生姓名")
        browser.click("[action='/roster'] button")
        self.confirm("Tam (ta) becomes an assistant")
        passwords = self.slips()
        browser.post("refresh")
        self.see_in_both_languages("slips", "New accounts: 5")
        assert self.slips() == passwords
        return passwords

    def set_assignment(self, query: str, opens: int, due: int, effects: str) -> None:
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
        self.confirm(effects)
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
        self.confirm("1 mark changes: 80 to 85")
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
        self.confirm("1 mark changes: 80 to 100")
        self.see_in_both_languages("assignments", "the section B")
        self.open_person("0125")
        self.see("long-name", "Merge")
        browser.type("[name=into]", "00125" + ENTER)
        self.confirm("2 marks change: no mark to 80, 80 to no mark")
        browser.expect("Right Login", "h1")
        browser.open("/class")
        self.see_in_both_languages("class", "Week 3")
        self.expect_rows("00123 85 late changed 85", "00124 100 100", "00125 80 late 80")

    def expect_rows(self, *rows: str) -> None:
        self.browser.open("/class")
        table = " ".join(self.browser.expect("", "tbody").split())
        for row in rows:
            assert row in table, table

    def withdraw_and_import_again(self) -> None:
        browser = self.browser
        self.open_person("00123")
        browser.click("[name=withdraw]")
        self.confirm("1 mark changes: 85 to 80")
        browser.expect("withdrawn", "#ledger")
        browser.open("/roster")
        browser.fill("[name=pasted]", "login,section\n00123,B\n")
        browser.click("#import")
        self.confirm("1 mark changes: 80 to 100")
        self.expect_rows("00123 100 100")

    def go_back_from_removing(self) -> None:
        browser = self.browser
        browser.open("/staff/assignment?id=week3")
        browser.fill("[name=attempts]", "9")
        browser.click("[name=remove]")
        browser.expect("1 mark changes: 80 to 100", "#effects")
        browser.click("[name=confirm][value=no]")
        browser.expect("Nothing was changed")
        assert browser.value("[name=attempts]") == "9"

    def edit_on_disk(self) -> None:
        browser, course = self.browser, self.server.course
        file = course / "course.json"
        file.write_text(file.read_text().replace('"percent_per_day": 10', '"percent_per_day": 20'))
        browser.open("/class")
        self.see_in_both_languages("notice", "1 mark changes: 80 to 60")
        browser.click("[href*='/staff/log/']")
        self.see("moves", "Right Login")
        browser.open("/class")
        browser.click("[name=entry]")
        browser.wait_until("!document.querySelector('[name=entry]')")
        subprocess.run([self.server.judge, "problem", "rename", PROBLEM, "steps"], cwd=course,
                       check=True)
        self.expect_rows("00123 100 100", "00125 60 late 60")

    def lower_points_and_rejudge(self) -> None:
        browser = self.browser
        file = self.server.course / "problems/steps/problem.json"
        file.write_text(file.read_text().replace('"points": 100', '"points": 20'))
        browser.open("/class")
        browser.click("[action$=reload] button")
        self.confirm("The maximum of steps goes from 100 to 20")
        browser.click("[href$=rejudge]")
        browser.click("[action$=rejudge] button")
        self.see("rejudge", "3 marks change: 100 to 20, 100 to 20, 60 to 12")
        browser.click("[formaction$=commit]")
        browser.expect("The new results now count")
        self.expect_rows("00123 20 20", "00125 12 late 12")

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
        self.set_assignment("", 24, 48, "Problems close to 4 students")
        self.sign_in("00123", passwords["00123"])
        assert PROBLEM not in browser.expect("Algorithms")
        self.sign_in_as_instructor()
        self.set_assignment("?id=week3", -100, -30, "Problems open to 4 students")
        for login in ["00123", "00124", "0125"]:
            self.sign_in(login, passwords[login])
            self.hand_in(RIGHT + "assert True\n" * int(login[-1]), "Accepted")
        browser.open("/")
        self.see_in_both_languages("front", "100, less 20% for 2 days")
        browser.expect("it earns 80% of its score")
        self.sign_in("ta", passwords["ta"])
        self.mark_as_assistant()
        self.sign_in_as_instructor()
        self.extend_and_merge()
        self.look_round()
        self.withdraw_and_import_again()
        self.go_back_from_removing()
        self.edit_on_disk()
        self.lower_points_and_rejudge()
