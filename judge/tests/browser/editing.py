"""What is typed is what is stored and judged."""

import json

from chromium import BACKSPACE, ENTER, RELEASE, SHIFT, TAB
from journey import EDITOR, RIGHT, WALKS_INTO_WALL, Journey

PROGRAMS = {
    "cpp": r"""#include <iostream>
int main() {
    int r = 1'000, cells[2] = {'(', '\''};  // it's a :-(
    if (r > 0 && (cells[0] != '"')) {
        std::cout << "(" << r << ")\n" << R"({")" << "";
    }
}""",
    "c": r"""#include <stdio.h>
int main(void) {
    /* don't [ */
    printf("(%d, \"%c\")\n", 1, '[');
}""",
    "java": r"""class Main {
    public static void main(String[] args) {
        for (int[] p : new int[][] {{1, 2}}) {
            System.out.println("(" + p[0] + ", " + p[1] + ")" + '}');
        }
    }
}""",
    "python": r'''def show(r, c):  # (row's first
    """Prints "(r, c)"."""
    for x in [r, c]:
        print(f"({x!r}, {c['k']})", '(' + "", end=")\n:")
        print(x)''',
}
DEDENT = SHIFT + TAB + RELEASE


class Editing(Journey):
    def expect_typing(self, start: str, keys: str, meant: str) -> None:
        self.set_code(start)
        self.browser.press(keys.replace("\n", ENTER))
        typed = self.browser.evaluate(f"{EDITOR}.getValue()")
        assert typed == start + meant, typed

    def type_programs(self) -> None:
        for language, program in PROGRAMS.items():
            self.open_editor(language)
            self.expect_typing("", "\n".join(map(str.lstrip, program.split("\n"))), program)

    def keep_the_indentation(self) -> None:
        self.open_editor("cpp")
        self.expect_typing("int f() {\n\tint x;", "\nif (x) {\ng();\n}\n}",
                           "\n\tif (x) {\n\t\tg();\n\t}\n}")
        self.open_editor("python")
        for step in ["\t", "  ", "    "]:
            start = f"def f():\n{step}x = 1"
            self.expect_typing(start, "\nif x:\nreturn 1\ny = g(1,\n2)\n" + TAB + "#",
                               "\n>if x:\n>>return 1\n>y = g(1,\n>>2)\n>>#".replace(">", step))
            self.expect_typing(start, "\n" + DEDENT + "def g():\nx", f"\ndef g():\n{step}x")
        self.expect_typing("if a:\n    b\nif c:\n  d", "\ne", "\n  e")
        self.expect_typing("for x in y:\n\tif x:\n\t\tbreak", "\n" + BACKSPACE * 2 + "else:\nz",
                           "\nelse:\n\tz")

    def expect_submissions(self, count: int) -> None:
        self.browser.expect(f"#{count}", "#recent")
        self.browser.expect("", "#news[data-state=done]")
        assert f"#{count + 1}" not in self.browser.expect("", "#recent")

    def submit(self, count: int) -> None:
        """Waits for the page's next token too."""
        token = json.dumps(self.browser.value("#work [name=once]"))
        self.browser.click("#submit")
        self.browser.wait_until(f"document.getElementById('work').once.value !== {token}")
        self.expect_submissions(count)

    def submit_again(self) -> None:
        browser = self.browser
        for count, text in enumerate([RIGHT, WALKS_INTO_WALL, RIGHT, RIGHT], start=1):
            self.set_code(text)
            self.submit(count)
        # The answer is lost, so the second click is the same request.
        browser.evaluate("void (window.fetch = (real => (url, how) => real(url, how).then(answer =>"
                         " { if (!answer.redirected) return answer;"
                         " window.fetch = real; throw new Error(); }))(window.fetch.bind(window)))")
        browser.click("#submit")
        browser.expect("No answer came", "#refusal")
        assert "Accepted" not in browser.expect("", "#news")
        self.submit(5)
        # Submit is not dropped while another request is on its way.
        browser.evaluate("['run', 'submit', 'submit'].forEach("
                         "id => document.getElementById(id).click())")
        self.expect_submissions(6)

    def upload(self, name: str, text: str, encoding: str = "utf-8") -> None:
        self.browser.type("[name=file]", str(self.save(name, text, encoding)))
        self.expect_code(text)

    def bring_back_drafts(self) -> None:
        browser = self.browser
        self.set_code("# typed")
        browser.click(".upload summary")
        self.upload("one.py", "# one\n")
        self.upload("two.py", "# two\n")
        for _ in range(2):
            browser.click("#start-again")
            browser.expect("Draft saved", "#draft-state")
        self.open_editor()
        browser.click("#history summary")
        self.see("history", "one.py", "#history")
        browser.click("#history li:nth-child(3) button")
        self.expect_code("# typed")

    def open_coding_line(self) -> None:
        browser = self.browser
        browser.click(".upload summary")
        self.upload("gbk.py", "# -*- coding: gbk -*-\nassert len('求和法') == 3\n" + RIGHT, "gbk")
        browser.click("#run")
        assert browser.expect("Sample 3", "#news").count("Accepted") == 3
        self.submit(7)
        browser.expect("Accepted", "#news")

    def answer(self, button: str, text: str) -> None:
        self.browser.click(button)
        self.browser.post("alert/text", text=text)
        self.browser.post("alert/accept")

    def name_a_tab(self) -> None:
        browser = self.browser
        self.set_code("import helper\nhelper.check()\n" + RIGHT)
        self.answer("#add-file", "helper")
        self.set_code("def check():\n    pass\n")
        browser.click("#submit")
        self.see("no-ending", "helper.py", "#refusal")
        self.answer("[aria-label='Rename the file']", "helper.py")
        self.submit(8)
        browser.expect("Accepted", "#news")
        browser.click("[aria-label='Remove the file']")
        browser.post("alert/accept")
        browser.click("#bring-back")
        browser.expect("helper.py", "#file-tabs")

    def expect_input(self, text: str) -> None:
        self.browser.wait_until(f"document.getElementById('input').value === {json.dumps(text)}")

    def keep_the_input(self) -> None:
        browser = self.browser
        browser.click("#own summary")
        browser.fill("#input", "")
        browser.type("#input", "1 2\n0 0\n0 0 0 1\n")
        browser.post("refresh")
        self.expect_input("1 2\n0 0\n0 0 0 1\n")
        browser.click("#own summary")
        browser.wait_until("!document.getElementById('grid').hidden")
        browser.click("#keep-test")
        browser.expect("Your test 1", "#personal")
        browser.click("#grid-cells :nth-child(2)")
        browser.expect("Input saved", "#input-state")
        browser.evaluate("localStorage.clear()")
        browser.post("refresh")
        self.expect_input("1 2\n0 1\n0 0 0 1\n")
        browser.click("#own summary")
        browser.wait_until("!document.getElementById('grid').hidden")
        browser.click("[data-load]")
        self.expect_input("1 2\n0 0\n0 0 0 1\n")
        browser.click("#input-history summary")
        self.see("inputs", "Earlier inputs", "#own")
        browser.wait_until(
            "/^[^·]+ · [^·]+: 3$/.test(document.querySelector('#input-history button').textContent)"
        )
        browser.click("#input-history button")
        self.expect_input("1 2\n0 1\n0 0 0 1\n")

    def run(self) -> None:
        self.sign_in_as_instructor()
        self.sign_in("ann", self.enrol("login,name\nann,Ann\n")["ann"])
        self.type_programs()
        self.keep_the_indentation()
        self.submit_again()
        self.bring_back_drafts()
        self.open_coding_line()
        self.name_a_tab()
        self.keep_the_input()
