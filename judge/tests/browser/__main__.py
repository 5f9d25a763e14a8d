"""Takes one journey through `judge serve`, in Chromium.

usage: python3 browser_test JUDGE JOURNEY [FOLDER]

With FOLDER, it saves each page there as it looks on a desktop and a phone, in light and dark.
"""

import os
import sys
import tempfile
from pathlib import Path

from chromium import start_browser
from drafts import Drafts
from editing import Editing
from exam import Exam
from journey import Journey, Server, copy_course
from lms import Lms
from marking import Marking
from player import Player
from term import Term
from week import Week
from workspace import Workspace
from writing import Writing

JOURNEYS: dict[str, type[Journey]] = {
    journey.__name__: journey
    for journey in (Week, Term, Workspace, Drafts, Editing, Player, Writing, Marking, Exam, Lms)}


def main(judge: str, name: str, album: str | None = None) -> None:
    os.environ.update(LC_ALL="C.UTF-8", LANGUAGE="en", no_proxy="127.0.0.1")
    os.environ.pop("JUDGE_ROOT", None)
    with tempfile.TemporaryDirectory() as folder:
        copy_course(Path(folder, "course"))
        server = Server(os.path.abspath(judge), Path(folder, "course"))
        try:
            with start_browser(server.url, Path(folder, "profile")) as browser:
                try:
                    JOURNEYS[name](browser, server, Path(album) if album else None).run()
                finally:
                    if album:
                        browser.photograph(Path(album, "last.png"))
        finally:
            server.stop()


if __name__ == "__main__":
    main(*sys.argv[1:])
