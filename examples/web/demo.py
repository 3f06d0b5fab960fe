"""``python3 -m examples.web.demo`` builds an island by chunk, and serves it in the viewer."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tools.__main__ import DEMO_WORLD
from tools.environment import Environment, SetupError

HERE = Path(__file__).parent


def main() -> None:
    npm, node = shutil.which("npm"), shutil.which("node")
    if not npm or not node:
        raise SetupError("The viewer needs Node.js with npm.")
    environment = Environment(None)
    environment.install()
    (environment.root / "out").mkdir(exist_ok=True)
    environment.run("hex-terrain", "generate", "-o", "out/viewer.json", *DEMO_WORLD)
    flags = ("--per-chunk", "--preset", "web", "--collider", "--jobs", "0")
    environment.run("hex-terrain", "build", "out/viewer.json", "-o", "out/viewer.glb", *flags)
    if not (HERE / "node_modules" / "three").is_dir():
        subprocess.run([npm, "install", "--no-audit", "--no-fund"], cwd=HERE, check=True)
    serve = [node, HERE / "serve.js", environment.root / "out" / "viewer", *sys.argv[1:]]
    subprocess.run(serve, check=True)


if __name__ == "__main__":
    try:
        with suppress(KeyboardInterrupt):
            main()
    except SetupError as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
