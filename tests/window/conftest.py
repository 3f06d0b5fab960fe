"""Collects each scenario of a ``scenarios_*.py`` as a test, without importing the file."""

import ast
import os
import shutil
from functools import cached_property

import pytest

from tests.conftest import give_up
from tests.window.launcher import needs_xvfb, run_scenarios


def pytest_pycollect_makemodule(module_path, parent):
    if module_path.match("scenarios_*.py"):
        return ScenarioFile.from_parent(parent, path=module_path)
    return None


class ScenarioFile(pytest.File):
    def collect(self):
        for node in ast.parse(self.path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef) and node.name.startswith("test_"):
                scenario = Scenario.from_parent(self, name=node.name)
                scenario.add_marker("window")
                yield scenario

    @cached_property
    def outcomes(self):
        blender = shutil.which(os.environ.get("HEX_TERRAIN_BLENDER") or "blender")
        if not blender:
            give_up("no Blender in HEX_TERRAIN_BLENDER or on the PATH")
        if needs_xvfb() and not shutil.which("Xvfb"):
            give_up("there is neither a display nor Xvfb")
        chosen = [item.name for item in self.session.items if item.parent is self]
        return run_scenarios(blender, self.path, chosen)


class Scenario(pytest.Item):
    def runtest(self):
        outcome = self.parent.outcomes[self.name]
        print(outcome.console)
        if outcome.problem:
            pytest.fail(outcome.problem, pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.name
