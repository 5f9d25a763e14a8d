"""An exclusive exam: the code, the clock, ten more minutes, and a draft that is counted."""

from journey import PROBLEM, RIGHT, Journey


class Exam(Journey):
    def set_exam(self) -> None:
        browser = self.browser
        browser.open("/staff/assignment")
        browser.type("[name=id]", "midterm")
        browser.click(f"[name=problem-{PROBLEM}]")
        browser.click("#exam summary")
        browser.type("[name=minutes]", "30")
        browser.type("[name=code]", "Maple")
        browser.click("[name=exclusive]")
        self.see("exam-form", "Access code")
        browser.click("[action='/staff/assignment'] button")
        self.confirm(PROBLEM)

    def start(self) -> None:
        browser = self.browser
        assert PROBLEM not in self.see("exam-card", "you have 30 min")
        self.see_in_both_languages("exam-card", "Start")
        browser.type("[name=code]", "oak")
        browser.click(".exam button")
        browser.expect("That is not the access code")
        browser.type("[name=code]", "maple ")
        browser.click(".exam button")
        browser.expect("0:29:5", "#clock")
        self.open_editor()
        self.set_code(RIGHT)
        browser.expect("Draft saved", "#draft-state")
        self.see("exam-problem", "0:29:", "#clock")

    def run(self) -> None:
        browser = self.browser
        self.sign_in_as_instructor()
        password = self.enrol("login\nann\nbob\n")["ann"]
        self.set_exam()
        self.sign_in("ann", password)
        self.start()

        self.sign_in_as_instructor()
        browser.open("/staff/exams/midterm")
        self.see_in_both_languages("sitters", "Not started: 1. Sitting it now: 1.")
        browser.click("#ten-more")
        browser.expect("+10 min", "#news")

        self.sign_in("ann", password)
        browser.expect("0:39:", "#clock")
        browser.click(".exam summary")
        browser.click(".exam button")
        browser.wait_until("!document.querySelector('#clock')")

        self.sign_in_as_instructor()
        browser.expect("signed in again during midterm")
        browser.open("/staff/exams/midterm")
        browser.click("[href*='/draft?']")
        self.see("exam-draft", "The editor held this")
        browser.click("main section button")
        self.confirm("Drafts that are judged")
        browser.open("/submissions/1")
        assert "does not count" not in browser.expect("Accepted")
