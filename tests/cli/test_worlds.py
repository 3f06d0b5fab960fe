import json
from pathlib import Path

import numpy as np
import pytest

from hex_terrain_addon.files import load


def test_a_wrapping_world_survives_csv_with_the_flag_that_it_names(command):
    assert command("generate -o world.json --size 22x14 --wrap")[0] == 0
    assert json.loads(command("info world.json --json")[1])["wraps"] is True
    assert "read this file with --wrap" in command("convert world.json -o world.csv")[2]
    assert command("convert world.csv -o again.pb --wrap")[0] == 0
    first, again = load("world.json"), load("again.pb")
    assert again.settings == first.settings and again.settings.wrap_columns == 22
    assert not again.changes_since(first).layers - {"terrain"}  # CSV numbers terrains anew


def test_an_endless_world_is_described_checked_and_frozen(command):
    assert command("generate -o world.json --endless --seed 4 --orientation flat")[0] == 0
    facts = json.loads(command("info world.json --json")[1])
    assert (facts["cells"], facts["orientation"], facts["endless"]["seed"]) == (None, "flat", 4)
    assert "generator 1" in command("info world.json")[1]
    assert command("check world.json --strict")[0] == 0
    assert command("convert world.json --region -1,0:1,1 -o part.json")[0] == 0
    part, world = load("part.json"), load("world.json")
    cells = part.cells()
    assert len(cells) == 36 * 24
    assert np.array_equal(part.get(cells, "elevation"), world.get(cells, "elevation"))


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("new --wrap --radius 3 -o out.json", 2, "only a rectangle"),
        ("new --wrap --size 3x3 -o out.json", 2, "at least 4 columns"),
        ("new --wrap --size 7x3 --orientation flat -o out.json", 2, "even number of columns"),
        ("generate --endless --size 9x9 -o out.json", 2, "takes no"),
        ("convert endless.json -o out.csv", 1, "endless map has no edge"),
        ("convert endless.json -o out.json --release", 1, "endless map has no edge"),
        ("convert endless.json -o out.json --wrap", 1, "cannot wrap"),
        ("convert endless.json -o out.json --region here", 2, "two corners"),
        ("convert endless.json -o out.json --region 0,0:9999,9999", 1, "more than the limit"),
        ("convert endless.json -o out.json --region 900000,0", 1, "has no cells"),
        ("convert globe.json -o out.json --orientation flat", 1, "cannot be turned"),
        ("convert round.json -o out.json --wrap", 1, "starts at column 0"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(command, line, status, cause):
    command("generate --endless -o endless.json")
    command("new --wrap --size 5x2 -o globe.json")
    command("new --radius 2 -o round.json")
    outcome, _, messages = command(line)
    assert outcome == status and cause in messages
    assert not list(Path().glob("*out*"))
