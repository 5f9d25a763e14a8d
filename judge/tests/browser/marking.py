"""Marking by rubric with the keys, releasing it, and a second look."""

import json

from chromium import ENTER
from journey import PROBLEM, RIGHT, WALKS_INTO_WALL, Journey

ESCAPE = "\ue00c"


class Marking(Journey):
    def add_rubric(self) -> None:
        manifest = self.server.course / "problems" / PROBLEM / "problem.json"
        rubric = [{"id": "style", "title": {"en": "Style", "zh": "风格"}, "points": 10},
                  {"id": "design", "title": "Design", "points": 5}]
        manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "rubric": rubric}))
        self.browser.open("/")
        self.browser.click("[action$=reload] button")
        self.confirm("115")

    def mark_both(self) -> None:
        browser = self.browser
        browser.open(f"/class/{PROBLEM}/marking")
        browser.click("#names")
        self.see_in_both_languages("marking", "Left to mark: 2 of 2")
        browser.click("#next-unmarked")
        assert "Ann" not in browser.expect("Submission #1")
        browser.press("jjjc")
        browser.press("Name this.")
        browser.type("[name=worth]", "2" + ENTER)
        browser.expect("Name this.", "#code")
        browser.press("r")
        browser.press("9" + ENTER)
        browser.press("4" + ESCAPE)
        browser.expect("→ 7", "#rubric")
        browser.press("s")
        browser.wait_until("document.querySelector('[name=version]').value === '2'")
        self.see_in_both_languages("marking-screen", "Name this.")
        browser.press("d")
        browser.expect("Submission #2")
        browser.press("j1")
        browser.expect("Name this.", "#code")
        browser.press("fd")
        browser.expect("Left to mark: 0 of 2")

    def see_other_staff_pages(self) -> None:
        self.browser.open("/staff/log")
        self.see("log", "marked by hand")
        self.browser.click("[href^='/staff/log/']")
        self.see("log-entry", "Before")
        self.browser.open("/staff/status")
        self.see("status", "Workers")
        self.browser.open("/staff/gradebook")
        sheet = "Student,ID,SIS Login ID,min-steps (1)\nPoints Possible,,,115\nAnn,7,ann,\n"
        self.browser.type("[name=file]", str(self.save("canvas.csv", sheet)))
        self.browser.click(f"[name=subject] [value='/{PROBLEM}']")
        self.see("gradebook", "Canvas")
        self.browser.click("main button")
        self.see("filled", "gradebook.csv has the marks")
        self.browser.open(f"/class/{PROBLEM}/marking")

    def run(self) -> None:
        browser = self.browser
        self.sign_in_as_instructor()
        passwords = self.enrol("login,name\nann,Ann Example\nbob,Bob Example\n")
        self.add_rubric()
        for login, code, verdict in [("ann", "# by Ann Example\n" + RIGHT, "Accepted"),
                                     ("bob", WALKS_INTO_WALL, "Wrong answer")]:
            self.sign_in(login, passwords[login])
            self.hand_in(code, verdict)
        self.sign_in_as_instructor()
        self.mark_both()
        self.see_in_both_languages("marking-done", "Saved comments")
        self.see_other_staff_pages()
        browser.click("#release")
        self.confirm("Students who now see")

        self.sign_in("ann", passwords["ann"])
        assert "111 / 115" in self.see("unread", "new marks")
        browser.click(".unread a")
        self.see_in_both_languages("marked", "7 / 10")
        browser.click("#asking summary")
        browser.type("#asking textarea", "It is named above.")
        browser.click("#asking button")
        browser.expect("Your request is sent")

        self.sign_in_as_instructor()
        browser.open(f"/class/{PROBLEM}/marking/next")
        self.see("request", "It is named above.")
        browser.type("[name=answer]", "True.")
        browser.click("#code [name=remove]")
        self.confirm("111 to 113")
        self.sign_in("ann", passwords["ann"])
        assert "113 / 115" in browser.expect("new marks")
