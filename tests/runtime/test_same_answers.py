import json
import shutil
import subprocess
from pathlib import Path

import pytest

from hex_terrain_addon.runtime.installing import install
from tests.conftest import give_up
from tests.runtime.cases import assert_refused, assert_same, write_bad_files, write_cases

pytestmark = pytest.mark.examples

HERE = Path(__file__).parent


def run(program, *arguments, folder=None):
    path = shutil.which(program) or give_up(f"no {program}")
    return subprocess.check_output([path, *arguments], cwd=folder, encoding="utf-8-sig")


def test_the_npm_package_installs_from_a_path_and_answers_as_the_library_does(tmp_path):
    expected, bad = write_cases(tmp_path, "web"), write_bad_files(tmp_path)
    install("web", tmp_path / "kit")
    (tmp_path / "package.json").write_text("{}")
    run("npm", "install", "--offline", "--legacy-peer-deps", "--no-audit", "./kit", folder=tmp_path)
    script = shutil.copy(HERE / "answer_cases.mjs", tmp_path)
    found = json.loads(run("node", script, tmp_path / "cases.json", *bad))
    assert_same(found["answers"], expected, tmp_path)
    assert_refused(found["refusals"], bad)


@pytest.mark.parametrize("preset", ["unity", "unreal"])
def test_csharp_answers_as_the_library_does(tmp_path, preset):
    expected, bad = write_cases(tmp_path, preset), write_bad_files(tmp_path)
    install("csharp", tmp_path / "kit")
    sources = [*(tmp_path / "kit").glob("*.cs"), HERE / "AnswerCases.cs"]
    run("mcs", "-warnaserror", f"-out:{tmp_path / 'answer.exe'}", *sources)
    printed = run("mono", tmp_path / "answer.exe", tmp_path / "cases.json", *bad)
    answers, *refusals = printed.splitlines()
    assert_same(json.loads(answers), expected, tmp_path)
    assert_refused(refusals, bad)
