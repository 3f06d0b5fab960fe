"""Makes printed_map.jpg: ``python docs/pictures/printed_map.py``. It needs Poppler's pdftoppm."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from hex_terrain_addon import Settings, WorldSettings, build, generate_world, shapes, styled

wish = WorldSettings(seed=5, land=56, towns=10, realms=6, players=6)
world = generate_world(shapes.rectangle(64, 44), wish, styled(Settings(), "landscape"))
with TemporaryDirectory() as folder:
    build(
        world,
        pdf := Path(folder, "map.pdf"),
        title="The Six Realms",
        hex_size="3.5mm",
        hex_numbers=False,
    )
    picture = Path(__file__).with_suffix("")
    subprocess.run(["pdftoppm", "-jpeg", "-singlefile", "-r", "135", pdf, picture], check=True)
