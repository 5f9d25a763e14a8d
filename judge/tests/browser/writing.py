"""From a title to a student's AC, and then a correction to the live problem."""

import base64
import os
import zipfile

from journey import Journey

SUM = "a, b = map(int, input().split())\nprint(a + b)\n"
PIXEL = ("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5E"
         "rkJggg==")


class Writing(Journey):
    def go_to(self, tab: str) -> None:
        self.browser.click(f".edit-bar [href$='/{tab}']")

    def create(self) -> None:
        browser = self.browser
        browser.click("[href='/staff/problems']")
        self.see_in_both_languages("new-problem", "Start from")
        browser.type("[name=heading]", "Two Sum")
        browser.type("[name=statement]", "Print $a + b$.")
        browser.type("[name=source]", SUM)
        browser.click("[name=language] [value=python]")
        browser.click("#create")
        browser.expect("The draft is made")
        for given, name in [("1 2", "sample/added-1"), ("-5 5", "checks/added-1"),
                            ("70 7", "checks/added-2")]:
            browser.type("[name=input]", given)
            browser.click("#add-test button")
            browser.expect(f"{name} is added")
        self.see_in_both_languages("tests", "77")

    def write_statement(self) -> None:
        browser = self.browser
        self.go_to("edit")
        browser.type("[name=source]", "\nBoth are in $\\mathbb{Z}$.")
        browser.wait_until("document.querySelectorAll('#preview math').length === 2")
        image = self.server.course.parent / "my plot.png"
        image.write_bytes(base64.b64decode(PIXEL))
        browser.type("[name=images]", str(image))
        self.server.stop()
        browser.click("#save")
        browser.expect("This was not sent", "#unsent")
        self.server.start()
        browser.click("#save")
        browser.wait_until("Boolean(document.querySelector('#preview img[src^=data]'))")
        browser.wait_until("document.querySelectorAll('#preview math').length === 2")
        self.see_in_both_languages("statement", "Both are in")
        assert "Both are in" in (self.server.course / "problems/two-sum/statement.md").read_text()

    def upload_large_tests(self) -> None:
        archive = self.server.course.parent / "tests.zip"
        with zipfile.ZipFile(archive, "w") as tests:
            tests.writestr("big.in", "1000000 1\n")
            tests.writestr("notes.bin", os.urandom(3 << 20))
        self.go_to("tests")
        self.browser.type("[name=file]", str(archive))
        self.browser.click("[action$=upload] button")
        self.browser.expect("checks/big")

    def publish(self, effects: str) -> None:
        self.browser.click("#go-check")
        self.see_in_both_languages("check", "No fault was found")
        self.browser.click("#publish")
        if effects:
            self.confirm(effects)
        self.browser.expect("It is published")

    def correct(self) -> None:
        browser = self.browser
        browser.open("/class/two-sum/edit/test?test=sample/added-1")
        self.see_in_both_languages("test", "sample/added-1")
        browser.fill("[name=input]", "20 22")
        browser.click("#save")
        browser.expect("42", "#tests")
        self.go_to("settings")
        self.see_in_both_languages("settings", "Groups of tests")
        browser.click("[name=hidden-1]")
        browser.click("#save")
        browser.expect("Saved")
        self.go_to("files")
        self.see_in_both_languages("files", "the reference solution")
        self.go_to("versions")
        self.see_in_both_languages("versions", "Corrected the test")
        browser.open("/problems/two-sum")
        assert "20 22" not in browser.expect("1 2")
        browser.open("/class/two-sum/edit/check")
        browser.click("#job-suggest button")
        self.see("suggestions", "Tick those", "#job-suggest")
        browser.click("#job-suggest [type=checkbox]")
        browser.click("#job-suggest .take")
        browser.expect("checks/suggested", "#tests")

    def run(self) -> None:
        browser = self.browser
        self.sign_in_as_instructor()
        password = self.enrol("login\nann\n")["ann"]
        browser.open("/")
        self.create()
        self.write_statement()
        self.upload_large_tests()
        self.publish("two-sum")
        self.correct()
        self.publish("")
        self.sign_in("ann", password)
        browser.open("/problems/two-sum")
        browser.expect("20 22")
        browser.click("[name=language] [value=python]")
        self.set_code(SUM)
        browser.click("#submit")
        browser.expect("Accepted", "#news")
