"""Typing outlasts a closed tab, a second tab, a lost connection, a restart and a session."""

from chromium import ENTER, TAB
from journey import EDITOR, PROBLEM, RIGHT, Journey

PAGE = f"/problems/{PROBLEM}"


class Drafts(Journey):
    def write(self, text: str, state: str = "Draft saved") -> None:
        self.set_code(text)
        self.browser.expect(state, "#draft-state")

    def close_the_tab(self) -> None:
        first = self.browser.open_tab("/")
        self.open_editor()
        self.write("# one", "Sav")
        self.browser.close_tab(first)
        self.open_editor()
        self.expect_code("# one")
        self.write("# two")

    def type_in_two_tabs(self) -> None:
        browser = self.browser
        first = browser.open_tab(PAGE)
        self.expect_code("# two")
        self.write("# from the second tab")
        browser.close_tab(first)
        self.set_code("# from the first tab")
        self.see("conflict", "another tab", "#conflict")
        browser.click("#keep-mine")
        browser.expect("Draft saved", "#draft-state")
        browser.post("refresh")
        self.expect_code("# from the first tab")
        browser.click("#bring-back")
        self.expect_code("# from the second tab")

    def lose_the_connection(self) -> None:
        browser = self.browser
        browser.go_offline(True)
        self.write("# on the train", "kept in this browser")
        browser.click("#submit")
        self.see("offline", "No answer came", "#refusal")
        browser.go_offline(False)
        browser.expect("Draft saved", "#draft-state")

    def share_the_computer(self, passwords: dict[str, str]) -> None:
        browser = self.browser
        self.server.stop()
        self.write("# private", "kept in this browser")
        stored = browser.evaluate("Object.values(localStorage).join()")
        assert stored and "private" not in stored and b"private".hex() not in stored
        browser.post("url", url="about:blank")
        self.server.start()
        self.sign_in("bob", passwords["bob"])
        self.open_editor()
        assert "private" not in browser.evaluate(f"{EDITOR}.getValue()")
        self.sign_in("ann", passwords["ann"])
        self.open_editor()
        self.expect_code("# private")

    def restart_while_judging(self) -> None:
        self.set_code("import time\ntime.sleep(0.5)\n" + RIGHT)
        self.browser.click("#submit")
        self.browser.expect("", "#news[data-next]")
        self.server.stop()
        self.browser.expect("e", "#offline")
        self.server.start()
        self.browser.expect("Accepted", "#news")

    def outlast_the_session(self, password: str) -> None:
        browser = self.browser
        browser.devtools("Network.clearBrowserCookies")
        self.write("# after the session", "You are signed out")
        browser.click("#sign-in-again")
        browser.expect("Sign in", "h1")
        browser.type("[name=login]", "ann" + TAB + password + ENTER)
        self.expect_code("# after the session")
        browser.expect("#1", "#recent")
        assert "#2" not in browser.expect("", "#recent")

    def run(self) -> None:
        self.sign_in_as_instructor()
        passwords = self.enrol("login,name\nann,Ann\nbob,Bob\n")
        self.sign_in("ann", passwords["ann"])
        self.close_the_tab()
        self.type_in_two_tabs()
        self.lose_the_connection()
        self.share_the_computer(passwords)
        self.restart_while_judging()
        self.outlast_the_session(passwords["ann"])
