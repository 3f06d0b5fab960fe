"""``python -m hex_terrain_addon`` is the ``hex-terrain`` command."""

from .cli.main import run

if __name__ == "__main__":
    run()
