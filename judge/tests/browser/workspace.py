"""Writing, running and handing in on one screen."""

import os
import shutil
import subprocess

from chromium import CONTROL, ENTER, ESCAPE, TAB
from journey import EDITOR, PROBLEM, RIGHT, ROOT, WALKS_INTO_WALL, Journey

GBK_SOURCE = "# 广度优先\n" + RIGHT


class Workspace(Journey):
    def type_by_keyboard(self) -> None:
        browser = self.browser
        self.open_editor()
        self.see("workspace", "Sample input 1")
        assert browser.count(".statement .katex") == 2
        assert "ℤ" in browser.evaluate("document.querySelector('th math').textContent")
        self.set_code("")
        browser.press("if x:" + ENTER + "f()" + ENTER + TAB + TAB + " # ")
        for text in ["mi", "migong"]:
            browser.devtools("Input.imeSetComposition", text=text, selectionStart=len(text),
                             selectionEnd=len(text))
        browser.devtools("Input.insertText", text="迷宫")
        self.expect_code("if x:\n    f()\n" + " " * 13 + "# 迷宫")
        browser.press(ESCAPE + TAB)
        assert not browser.evaluate(f"{EDITOR}.hasFocus()")
        assert browser.count("#recent a") == 0

    def see_error_in_its_file(self) -> None:
        browser = self.browser
        browser.click("[name=language] [value=cpp]")
        self.set_code('#include "maze.h"\nint main() { return steps(); }\n')
        browser.click("#add-file")
        browser.post("alert/text", text="maze.h")
        browser.post("alert/accept")
        self.set_code("// Counts.\nint steps() { return nothing; }\n")
        browser.click("#file-tabs button")
        browser.press(CONTROL + ENTER)
        self.see("compile-error", "nothing", ".line-note")
        browser.expect("maze.h", "#file-tabs .faulty[aria-pressed=true]")
        assert browser.evaluate(f"{EDITOR}.lineInfo(1).bgClass") == "marked-line"
        browser.click("#start-again")
        assert browser.count("#file-tabs [aria-pressed]") == 1
        browser.click("#bring-back")
        browser.expect("maze.h", "#file-tabs")

    def draw_and_run(self) -> None:
        browser = self.browser
        browser.click("[name=language] [value=python]")
        self.set_code(WALKS_INTO_WALL)
        browser.click("#run")
        assert self.see("run", "Sample 1", "#news").count("Accepted") == 2
        browser.expect("Sample 3 ✗ Wrong answer", ".trial[open]")
        browser.click("#own summary")
        browser.wait_until("!document.getElementById('grid').hidden")
        browser.fill("#input", "")
        browser.type("#input", "1 2\n0 0\n0 0 0 1\n")
        browser.type("#grid-cols", CONTROL + "a\ue000" + "3")
        browser.click("#grid-cells :nth-child(1)")  # with the focus still in that box
        assert browser.value("#input") == "1 3\n1 0 0\n0 0 0 1\n"
        browser.click("#grid-cells :nth-child(1)")
        browser.click("#grid-cells :nth-child(3)")
        browser.click("#grid-pens :last-child")
        browser.click("#grid-cells :nth-child(3)")
        assert browser.value("#input") == "1 3\n0 0 1\n0 0 0 2\n"
        browser.click("#run-input")
        self.see("grid", "Your own input ✗ Wrong answer", "#news")
        assert browser.count("#news .picture") == 1 and browser.count("#recent a") == 0

    def step_through(self) -> None:
        browser = self.browser
        self.set_code(WALKS_INTO_WALL + "# typed since")
        browser.click(".trial[open] [form=trace]")
        editor = browser.follow_new_tab()
        assert "typed since" not in self.see("trace", "print", "#trace-source")
        browser.expect("on your input")
        browser.close_tab(editor)
        self.expect_code(WALKS_INTO_WALL + "# typed since")
        self.set_code(WALKS_INTO_WALL)

    def keep_counterexample(self) -> None:
        browser = self.browser
        browser.evaluate("[1, 2].forEach(() => document.getElementById('submit').click())")
        self.see("explained", "Wrong answer", "[data-state=done]")
        browser.expect("#1", "#recent")
        assert "#2" not in browser.expect("", "#recent")
        browser.click("[form=example]")
        browser.expect("Your test 1", "#personal")
        assert browser.value("#input") == browser.value("#example textarea")
        browser.click("#run")
        browser.expect("Your test 1", "#news")

    def find_suspect(self) -> None:
        browser = self.browser
        browser.click("[name=language] [value=cpp]")
        browser.click("#start-again")
        reference = (self.server.course / f"solutions/{PROBLEM}/reference.cpp").read_text()
        slipped = reference.replace("] + 1;", "] + 2;")
        assert slipped != reference
        self.set_code(slipped)
        browser.click("#submit")
        self.see("suspect", "", ".line-note")
        line = slipped[:slipped.index("] + 2;")].count("\n")
        assert browser.evaluate(f"{EDITOR}.lineInfo({line}).bgClass") == "marked-line"

    def upload_and_compare(self) -> None:
        browser = self.browser
        browser.click(".upload summary")
        browser.type("[name=file]", str(self.save("mine.py", GBK_SOURCE, "gbk")))
        browser.expect("encoding", "#refusal")
        browser.type("[name=encoding]", "GB")
        browser.click("#upload button")
        self.expect_code(GBK_SOURCE)
        browser.click("#submit")
        browser.expect("Accepted", "#news")
        browser.open("/submissions/3/changes?since=1")
        self.see("changes", "+ # 广度优先")
        browser.click("[href*='from=1']")
        self.expect_code(WALKS_INTO_WALL)
        browser.click("#bring-back")
        self.expect_code(GBK_SOURCE)

    def read_chinese(self) -> None:
        browser = self.browser
        browser.click("[href*='lang=zh']")
        self.expect_code(GBK_SOURCE)
        browser.click("#start-again")
        browser.wait_until(rf"/[\u4e00-\u9fff]/.test({EDITOR}.getValue())")
        browser.click("#run")
        self.see("workspace-zh", "样例", "#news")

    def run_with_arguments(self) -> None:
        browser = self.browser
        right = (ROOT / "solutions/draw-path/accepted/breadth_first.py").read_text()
        wrong = right.replace('"*"', '"+"')
        assert wrong != right
        browser.open("/problems/draw-path?lang=en")
        self.see("command-statement", "./draw-path maze.txt out.txt", ".statement")
        browser.wait_until(f"Boolean({EDITOR})")
        browser.click("[name=language] [value=python]")
        self.set_code(wrong)
        browser.click("#run")
        self.see("command-samples", "Expected in out.txt", "#news")
        browser.click("#own summary")
        assert browser.value("#args") == "maze.txt out.txt"
        browser.click("#add-given")
        browser.press("my maze" + TAB + "S..E" + ENTER)
        browser.fill("#args", "")
        browser.type("#args", "'my maze' drawn" + ENTER)
        assert "S++E" in self.see("command-own", "S**E", "#news")
        browser.expect("saved", "#input-state")
        browser.open("/problems/draw-path")
        assert browser.value("[name=given-text-1]") == "S..E\n"
        browser.wait_until(f"Boolean({EDITOR})")
        browser.click("#submit")
        self.see("command-failure", "Wrong answer", "[data-state=done]")
        browser.click("[form=example]")
        browser.expect("Your test 1", "#personal")
        assert browser.value("#args") == browser.value("#example [name=args]")
        assert browser.count("#given textarea") == 1
        browser.open("/problems/draw-path?lang=zh")
        browser.wait_until(f"Boolean({EDITOR})")
        browser.click("#own summary")
        browser.click("#run-input")
        self.see("command-zh", "命令", "#news")
        self.run_from_a_terminal(right)

    def run_from_a_terminal(self, source: str) -> None:
        self.browser.open("/account?lang=en")
        self.browser.click("[action*=token] button")
        token = self.browser.expect("JUDGE_TOKEN=").split("JUDGE_TOKEN=")[1].split()[0]
        folder = self.save("mine.py", source).parent
        self.save("my maze", "E...S\n")
        for words, shown in [(["--file", "my maze", "--", "my maze", "out"], "E***S"),
                             (["--test", "02"], "status 2")]:
            ran = subprocess.run(
                [self.server.judge, "run", "draw-path", "mine.py", "--server", self.server.url,
                 *words], cwd=folder, env={**os.environ, "JUDGE_TOKEN": token},
                input="", capture_output=True, text=True, check=False)
            assert "Accepted" in ran.stderr and shown in ran.stderr, ran.stderr

    def run(self) -> None:
        for part in ["problems", "solutions", "testcases"]:
            shutil.copytree(ROOT / part / "draw-path", self.server.course / part / "draw-path")
        with (self.server.course / "problems" / PROBLEM / "statement.md").open("a") as statement:
            statement.write("\nThere are at most $n \\times m$ steps.\n\n"
                            "| $n \\in \\mathbb{Z}$ |\n|---|\n")
        self.server.stop()
        self.server.start()
        self.sign_in_as_instructor()
        self.sign_in("ann", self.enrol("login,name\nann,Ann\n")["ann"])
        self.type_by_keyboard()
        self.see_error_in_its_file()
        self.draw_and_run()
        self.step_through()
        self.keep_counterexample()
        self.find_suspect()
        self.upload_and_compare()
        self.read_chinese()
        self.run_with_arguments()
