"""The script that ``blend.write`` gives to a second Blender, which has no add-on installed."""

import importlib
import importlib.util
import sys
from pathlib import Path

if __name__ == "__main__":
    package = "hex_terrain_addon"
    spec = importlib.util.spec_from_file_location(
        package, Path(__file__).parents[1] / "__init__.py"
    )
    assert spec is not None and spec.loader is not None
    sys.modules[package] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[package])
    arguments = sys.argv[sys.argv.index("--") + 1 :]
    importlib.import_module(f"{package}.export.blend").replace_session(*arguments)
