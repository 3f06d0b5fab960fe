"""Makes first_game.jpg, by following first-game.md. Godot is ``$HEX_TERRAIN_GODOT``.

Run it from the repository's root: ``python -m docs.pictures.first_game``.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.walkthroughs import FirstGame

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        print(FirstGame(folder).play(picture := Path(folder, "view.jpg")))
        shutil.copy(picture, Path(__file__).with_suffix(".jpg"))
