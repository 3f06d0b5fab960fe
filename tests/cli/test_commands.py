import json
import re
from pathlib import Path

import numpy as np
import pytest

from hex_terrain_addon.cli.main import COMMANDS, _parser
from hex_terrain_addon.files import load, save
from hex_terrain_addon.generate.settings import WorldSettings
from hex_terrain_addon.generate.world import generate
from hex_terrain_addon.model.cells.layers import Layer
from hex_terrain_addon.model.grid import shapes
from hex_terrain_addon.model.hexmap import HexMap
from hex_terrain_addon.model.settings import Settings


@pytest.mark.parametrize(
    ("flags", "cells", "orientation"),
    [
        ("", 300, "pointy"),
        ("--shape rectangle --size 4X3 --orientation FLAT", 12, "flat"),
        ("--shape hexagon --radius 0", 1, "pointy"),
        ("--radius 5 --grow 40 --seed 3", 40, "pointy"),
    ],
)
def test_new_makes_the_map_that_info_reports(command, flags, cells, orientation):
    assert command(f"new -o map.json {flags}")[:2] == (0, "")
    status, output, messages = command("info map.json --json")
    facts = json.loads(output)
    assert (status, messages) == (0, "")
    assert (facts["cells"], facts["orientation"], facts["entities"]) == (cells, orientation, 0)
    assert f"Grass {cells}" in command("info map.json")[1]


def test_growth_follows_the_seed(command):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        command(f"new -o {name}.csv --radius 6 --grow 30 --seed {seed}")
    assert Path("a.csv").read_bytes() == Path("b.csv").read_bytes() != Path("c.csv").read_bytes()


def test_new_like_another_map_takes_all_but_its_cells(command):
    master = HexMap([(9, 9)], Settings(orientation="flat", terraces=4, seed=5))
    master.palette = master.palette.added("Lava", "#ff4400").moved("Lava", 0)
    master.add_layer(Layer("owner", "level"))
    save(master, "master.json")
    command("new -o map.json --size 3x2 --like master.json")
    made = load("map.json")
    assert made.same_header(master)
    assert made.get(shapes.rectangle(3, 2, "flat"), "terrain").tolist() == [6] * len(made)


def test_generate_takes_the_presets_defaults_for_flags_not_given(command):
    command("generate -o map.json --size 14x10 --seed 7 --preset plains --towns 0")
    world = WorldSettings(preset="plains", seed=7, towns=0)
    assert load("map.json") == generate(shapes.rectangle(14, 10), world)


def test_convert_passes_options_on_and_says_what_it_read(command):
    np.linspace(-40, 40, 32 * 32, dtype="<f4").tofile("dem.R32")
    status, output, messages = command("convert dem.R32 -o a.CSV --size 5x4 --value-range -50:50")
    assert (status, output, len(load("a.CSV"))) == (0, "", 20)
    assert "32x32 pixels" in messages and "-50 to 50" in messages


def test_strict_makes_a_warning_a_failure_and_writes_nothing(command):
    Path("a.csv").write_bytes(b"q,r,terrain\n0,0,For\xeat\n")  # its encoding has to be guessed
    status, _, messages = command("convert a.csv -o a.json --strict")
    assert status == 1 and "warning:" in messages and not Path("a.json").exists()
    assert command("convert a.csv -o a.json")[0] == 0
    assert "does not apply" in command("convert a.json -o b.json --levels 3")[2]


def test_check_lists_findings_and_fails_on_warnings_only_if_strict(command):
    Path("a.csv").write_text("q,r,elevation,river\n0,0,0,0\n1,0,3,\n")
    status, output, _ = command("check a.csv")
    assert status == 0 and "(0, 0)" in output and "uphill" in output
    status, output, _ = command("check a.csv --json --strict")
    [finding] = json.loads(output)["findings"]
    assert (status, finding["code"], finding["cell"]) == (1, "river-uphill", [0, 0])


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("convert none.json -o old.json", 1, "no such file"),
        ("convert cut.json -o old.json", 1, "cut short"),
        ("convert old.xyz -o old.json", 1, "the types are .json"),
        ("convert old.json -o old.glb", 1, "build command"),
        ("convert old.json -o none/new.json", 1, "no folder"),
        ("build old.json -o old.obj", 1, ".glb"),
        ("build old.png -o old.png", 1, "its own source"),
        ("new -o old.json --size 100000x100000", 1, "limit"),
        ("new -o old.json --radius 99999999999999999999", 1, "limit"),
        ("new -o old.json --radius -1", 1, "0 or more"),
        ("new -o old.json --radius 1 --grow 8", 1, "cannot grow"),
        ("new -o old.json --size 0x5", 2, "80x60"),
        ("new -o old.json --shape hexagon --size 5x5", 2, "--radius"),
        ("convert old.png -o old.json --levels many", 2, "whole number"),
        ("convert old.png -o old.json --value-range 5:1", 2, "LOW:HIGH"),
        ("build old.json -o a.glb --chunk-size 9999", 2, "from 0 to"),
        ("new", 2, "required"),
        ("", 2, "required"),
    ],
)
def test_a_refusal_is_one_message_and_touches_no_file(command, tmp_path, line, status, cause):
    save(HexMap([(0, 0)]), "old.json")
    Path("cut.json").write_bytes(Path("old.json").read_bytes()[:-20])
    Path("old.png").write_bytes(b"heights")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = command(line)
    assert result[:2] == (status, "")
    assert cause in result[2].splitlines()[-1]
    assert status == 2 or len(result[2].splitlines()) == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_every_command_has_help_with_examples_that_it_accepts(command, name):
    status, output, _ = command(f"{name} --help")
    assert status == 0 and output.startswith(f"usage: hex-terrain {name}")
    examples = re.findall(rf"^  hex-terrain ({name}.*)", output, re.MULTILINE)
    assert examples
    for example in examples:
        assert _parser().parse_args(example.split()).command == example.split()[0]


@pytest.mark.parametrize("name", COMMANDS)
def test_help_opens_with_the_common_options(command, name):
    _usage, _summary, _examples, first, *_ = command(f"{name} --help")[1].split("\n\n")
    assert first.startswith("common options:")
    assert set(COMMANDS[name].common_flags) <= set(re.findall(r"^  (--\S+)", first, re.MULTILINE))


def test_wrong_usage_does_not_bury_its_cause_under_every_flag(command):
    assert len(command("build a.json")[2].splitlines()) == 2
