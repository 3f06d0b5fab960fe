"""Runs one of the project's tasks, after setting up whatever it needs."""

from __future__ import annotations

import argparse
import subprocess
import sys

from .environment import PYTHON_OF_BLENDER, Environment, NoPythonError, SetupError

DEMO_WORLD = ("--size", "48x36", "--seed", "112", "--style", "landscape")
NO_PYTHON_STATUS = 77


def demo(environment: Environment, arguments: list[str]) -> None:
    """Generate an island, and build it into out/island.glb, .blend and .png."""
    environment.install()
    (environment.root / "out").mkdir(exist_ok=True)
    environment.run("hex-terrain", "generate", "-o", "out/island.json", *DEMO_WORLD, *arguments)
    for suffix, *flags in (("glb",), ("blend",), ("png", "--view", "hero")):
        output = f"out/island.{suffix}"
        environment.run("hex-terrain", "build", "out/island.json", "-o", output, *flags)


def test(environment: Environment, arguments: list[str]) -> None:
    """Run the quick tests, or with -m GROUP one of the groups in docs/install.md."""
    environment.install("test")
    environment.install_node_packages()
    quick = ("-m", "quick")  # a later -m takes its place
    environment.run("python", "-m", "pytest", "-n2", "--dist=loadfile", "-rsfE", *quick, *arguments)


def bench(environment: Environment, arguments: list[str]) -> None:
    """Run the benchmarks."""
    environment.install()
    environment.run("python", "-m", "benchmarks", *arguments)


def extension(environment: Environment, arguments: list[str]) -> None:
    """Build the zip that Blender installs, into dist/."""
    environment.install()
    environment.run("python", "-m", "tools.extension", *arguments)


def lint(environment: Environment, arguments: list[str]) -> None:
    """Check style, types and the layering of imports."""
    environment.install("test", "lint")
    environment.run("ruff", "check", *arguments)
    environment.run("ruff", "format", "--check", *arguments)
    environment.run("mypy")
    environment.run("lint-imports", "--no-cache")


def translations(environment: Environment, arguments: list[str]) -> None:
    """List the texts that lack a translation. With --update LANGUAGE, add them to its file."""
    environment.install()
    environment.run("python", "-m", "tools.translations", *arguments)


def setup(environment: Environment, arguments: list[str]) -> None:
    """Only install all that the other tasks need, into .venv. With --blender, what tests need."""
    environment.install(*(["test"] if environment.is_extra else ["test", "lint"]))
    environment.install_node_packages()


TASKS = {task.__name__: task for task in (demo, test, bench, extension, lint, translations, setup)}


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m tools",
        description=__doc__,
        epilog="\n".join(f"{name:14}{task.__doc__}" for name, task in TASKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("task", choices=TASKS, help="further arguments go to the task's program")
    parser.add_argument(
        "--blender", choices=PYTHON_OF_BLENDER, help="use this bpy, in an environment of its own"
    )
    chosen, arguments = parser.parse_known_args()
    try:
        TASKS[chosen.task](Environment(chosen.blender), arguments)
    except SetupError as error:
        print(error, file=sys.stderr)
        return NO_PYTHON_STATUS if isinstance(error, NoPythonError) else 1
    except subprocess.CalledProcessError as error:
        return error.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
