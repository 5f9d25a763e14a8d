"""The page of `judge trace --html`: a search on its maze, by mouse and by keyboard."""

import subprocess

from chromium import ENTER
from journey import PROBLEM, Journey

LEFT, RIGHT = "\ue012", "\ue014"
SEARCH = """\
from collections import deque
class Node:
    def __init__(self, rest):
        self.rest = rest
rows, cols = map(int, input().split())
maze = [input().split() for _ in range(rows)]
dist = [[-1] * cols for _ in range(rows)]
dist[0][0] = 0
queue = deque([(0, 0)])
while queue:
    r, c = queue.popleft()
    for y, x in (r + 1, c), (r, c + 1):
        if y < rows and x < cols and maze[y][x] == "0" and dist[y][x] < 0:
            dist[y][x] = dist[r][c] + 1
            queue.append((y, x))
twins = [[0]] * 2
chain = Node(Node(None))
print("</script><img src=x>")
"""


class Player(Journey):
    def texts(self, css: str) -> list[str]:
        return list(self.browser.evaluate(
            f"[...document.querySelectorAll('{css}')].map(found => found.textContent)"))

    def run(self) -> None:
        browser = self.browser
        page = self.server.course.parent / "trace.html"
        maze = self.save("maze.in", "2 3\n0 0 0\n0 1 0\n0 0 1 2\n")
        subprocess.run([self.server.judge, "trace", PROBLEM, self.save("search.py", SEARCH),
                        "--input", maze, "--html", page],
                       cwd=self.server.course, stdout=subprocess.DEVNULL, check=True)
        browser.post("url", url=page.as_uri() + "#step=2")
        browser.expect("2 / ", "#trace-count")

        browser.click("[data-line='15']")
        browser.press(ENTER)
        self.see("search", "front", "#trace-variables")
        assert self.texts("#trace-board .held") == ["0", "1", "1"]
        assert self.texts("#trace-board .badge") == ["1", "2"]
        assert self.texts("#trace-legend .unseen")[-1].split() == "(1, 0) ; (0, 1)".split()

        browser.click("[data-name=dist]")
        browser.expect("dist[0][2] = 2", "#trace-events")
        assert self.texts("#trace-variables td.changed") == ["2"]
        browser.press(LEFT)
        browser.expect("true", "#trace-events")
        browser.press(RIGHT + RIGHT)
        browser.expect("queue.append", "[aria-current=step]")
        assert self.texts("#trace-output") == [""]

        browser.click("#trace-wrong")
        self.see("end", "the same object as twins[0]", "#trace-variables")
        assert self.texts("#trace-output") == ["</script><img src=x>\n"]
        assert self.texts("#trace-output mark") == ["<"] and not browser.count("img")
        assert browser.count(".nodes .node") == 2

        browser.click("#trace-speed [value='120']")
        browser.click("#trace-play")
        browser.wait_until("!document.querySelector('.playing')")
        browser.expect("print(", "[aria-current=step]")
