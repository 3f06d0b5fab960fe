"""The script that ``blend.write`` gives to a second Blender, which has no add-on installed."""

import importlib
import importlib.util
import os
import sys
from pathlib import Path


def _build() -> None:
    package, entry = "hex_terrain_addon", Path(__file__).parents[1] / "__init__.py"
    spec = importlib.util.spec_from_file_location(package, entry)
    assert spec is not None and spec.loader is not None
    sys.modules[package] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[package])
    arguments = sys.argv[sys.argv.index("--") + 1 :]
    importlib.import_module(f"{package}.export.blend").replace_session(*arguments)


if __name__ == "__main__":
    # Either way it leaves at once: the bpy module can crash or hang in Python's own shutdown.
    try:
        _build()
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)
    os._exit(0)
