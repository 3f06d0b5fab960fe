"""Follows the manual's walks as a reader would, with the very text of their pages."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.conftest import give_up
from tests.export.engines.godot import GodotProject

ROOT = Path(__file__).parents[1]


def code_of(page):
    """The language and the text of each block of code."""
    return re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def follow(page, folder):
    """Run a page's commands and Python in one shell, and return all that they print."""
    if not (bash := shutil.which("bash")):
        give_up("bash is not installed")
    forms = {"sh": "{}", "python": "python - <<'END'\n{}END\n"}
    script = "".join(forms[kind].format(text) for kind, text in code_of(page) if kind in forms)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "GIT_CONFIG_GLOBAL": os.devnull,
    }
    for role in ("AUTHOR", "COMMITTER"):
        environment |= {f"GIT_{role}_NAME": "Reader", f"GIT_{role}_EMAIL": "reader@example.com"}
    done = subprocess.run(
        [bash, "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


class FirstGame(GodotProject):
    """The project of docs/first-game.md, made in ``folder``."""

    def __init__(self, folder):
        page = ROOT / "docs/first-game.md"
        follow(page, folder)
        game = Path(folder, "my-game")
        (game / "game.gd").write_text(dict(code_of(page))["gdscript"], encoding="utf-8")
        self._settings = (game / "project.godot").read_text()
        super().__init__(game)

    def import_files(self):
        (self.folder / "project.godot").write_text(self._settings)  # the page's, not the tests'
        super().import_files()

    def play(self, picture=""):
        """What a player sees after a click. With ``picture``, the view is saved there too."""
        script = ROOT / "tests/runtime/first_game.gd"
        return self.run(script, {"picture": str(picture)}, "gl_compatibility" if picture else None)
