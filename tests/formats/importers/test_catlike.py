import json
import struct

import numpy as np
import pytest

from hex_terrain_addon.files import load
from hex_terrain_addon.model.surroundings import Surroundings

from ...meshing.sheet import assert_one_sheet

COMPASS = ["E", "NE", "NW", "W", "SW", "SE"]


def save(version=5, width=20, height=15, cells=(), units=(), wraps=False):
    """``cells`` has the bytes from the water level on, by index."""
    records = np.zeros((width * height, 12 if version >= 3 else 11), np.uint8)
    records[:, 1] = 2 + 127 * (version >= 4)
    for index, values in dict(cells).items():
        records[index, 2 : 2 + len(values)] = values
    head = struct.pack("<3i?", version, width, height, wraps)
    tail = struct.pack("<i", len(units)) + b"".join(struct.pack("<2if", *unit) for unit in units)
    return head[: [4, 12, 12, 12, 12, 13][version]] + records.tobytes() + tail * (version >= 2)


def links(river_in=0, river_out=0, roads=0):
    return [0] * 6 + [river_in, river_out, roads]


@pytest.mark.parametrize("name", ["edited_15x10", "generated_20x15_wrap", "generated_40x30"])
def test_a_real_save_looks_the_same_from_above(corpus, name):
    hex_map = load(corpus / f"catlike/{name}.map")
    expected = json.loads((corpus / f"catlike/{name}.json").read_text())
    listed, width = expected["cells"], int(expected["width"])
    spots = np.array([((c["col"] + c["row"] % 2 / 2) * 3**0.5, c["row"] * 1.5) for c in listed])
    cells = hex_map.layout.to_cell(spots - spots[-width])
    assert len(hex_map) == len(listed) and hex_map.contains(cells).all()
    values, around = hex_map.read(cells, hex_map.layers), Surroundings.of(hex_map, cells)
    for index, cell in enumerate(listed):
        own = {layer: column[index] for layer, column in values.items()}
        assert (own["terrain"], own["elevation"]) == (cell["terrain"], cell["elevation"])
        assert max(own["water"], own["elevation"]) == max(cell["water"], cell["elevation"])
        assert own["wall"] == cell["walled"]
        for ours, theirs in {"buildings": "urban", "farms": "farm", "plants": "plant"}.items():
            assert round(own[ours] / 33) == cell[theirs]
        for built, stated in (
            (around.outflows, [cell["river_out"]]),
            (around.drawn_roads, cell["roads"]),
        ):
            names = [expected["directions"][d] if isinstance(d, int) else d for d in stated]
            assert built[index].tolist() == [
                way in names and joined
                for way, joined in zip(COMPASS, around.joined[index], strict=True)
            ]
    standing = [i for i, cell in enumerate(listed) if cell["special"]]
    standing += [unit["cell_index"] for unit in expected["units"]]
    under = hex_map.layout.to_cell(np.reshape([e.position[:2] for e in hex_map.entities], (-1, 2)))
    assert under.tolist() == cells[standing].tolist()
    assert all(hex_map.catalog.find(entity.type) for entity in hex_map.entities)
    assert_one_sheet(hex_map)


def test_a_real_forks_save_is_refused_as_such(corpus, read):
    data = (corpus / "catlike/modified/header5_11_byte_cells.map").read_bytes()
    assert "fork" in read.refusal("a.map", data)


def test_every_version_gives_the_same_map(read):
    cells = {0: links(river_out=128, roads=2), 1: links(roads=16), 20: links(river_in=131)}
    first, *others = (read("a.map", save(version, cells=cells)) for version in range(6))
    assert all(other == first for other in others)
    south_west = first.layout.from_offset((0, 14))
    assert first.read(south_west, ["elevation", "river", "road"]) == {
        "elevation": 2,
        "river": 0b10,
        "road": 0b01,
    }


def test_a_unit_keeps_its_cell_and_its_heading(read):
    hex_map = read("a.map", save(width=3, height=2, units=[(1, 1, 90)]))
    [unit] = hex_map.entities
    assert hex_map.layout.to_cell(unit.position[:2]).tolist() == [1, 0]
    assert unit.rotation == (0, 0, -90)


def test_a_save_that_wraps_keeps_its_links_across_the_seam(read):
    cells = {4: links(river_out=129), 0: links(river_in=132)}
    hex_map = read("a.map", save(width=5, height=2, cells=cells, wraps=True))
    assert hex_map.settings.wrap_columns == 5 and len(hex_map) == 10 and not read.warned
    assert Surroundings.of(hex_map, (3, 1)).outflows[0, 0]
    assert Surroundings.of(hex_map, (4, 1)).inflows[0, 3]
    assert "disagree" in read.refusal("a.map", save(width=5, height=2, cells=cells))


@pytest.mark.parametrize(
    "data",
    [
        save()[:-1],
        save() + b"\0",
        save(cells={5: [0, 4]}),
        save(cells={5: links(roads=2)}),
        save(cells={5: links(river_in=129)}),
        save(units=[(99, 0, 0)]),
        b"\6" + save()[1:],
        b'{\n"classname" "worldspawn"\n}',
    ],
    ids=range(8),
)
def test_another_layout_is_refused(read, data):
    assert "fork" in read.refusal("a.map", data)
