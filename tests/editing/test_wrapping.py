import numpy as np
import pytest

from hex_terrain_addon import HexMap, HexTerrainError, Layer, Settings, load, save, shapes
from hex_terrain_addon.editing.brush.modes import MODES
from hex_terrain_addon.editing.brush.settings import Brush, Footprint
from hex_terrain_addon.editing.brush.stroke import Stroke, apply_brush, covered
from hex_terrain_addon.editing.orientation import reorient
from hex_terrain_addon.editing.regions import copy_region, stamp_region
from hex_terrain_addon.editing.resizing import resize
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.model.grid.layout import ORIENTATIONS
from hex_terrain_addon.model.notices import collecting
from tests.wrapping import eastwards, globe, rolled


@pytest.mark.parametrize("orientation", ORIENTATIONS)
@pytest.mark.parametrize("mode", sorted(MODES.keys() - {"roughen"}))  # its chance is by place
def test_a_stroke_over_the_seam_does_what_it_does_in_the_middle(mode, orientation):
    start = globe(12, 8, Settings(orientation=orientation), seed=5, with_optional=True)
    start.add_layer(Layer("fence", "boolean", on="edges"))
    start.remove(start.layout.from_offset((6, 4)))
    points = start.layout.from_offset([(4, 3), (6, 2), (7, 5)])
    layer = "fence" if "value" in MODES[mode].options else "plants"
    moved = rolled(start, 6)
    for shape, invert in ("free", False), ("line", True), ("rectangle", False), ("fill", False):
        brush = Brush(mode=mode, shape=shape, invert=invert, radius=1, layer=layer, carve=True)
        middle, seam, across = start.copy(), moved.copy(), points + eastwards(start, 6)
        with collecting():
            apply_brush(middle, points, brush)
            apply_brush(seam, across, brush)
        assert seam == rolled(middle, 6), shape


def test_a_brush_wider_than_the_world_acts_once_on_each_cell():
    hex_map = globe(5, 3)
    stroke = Stroke(hex_map, Brush(radius=9))
    for column in range(0, 12, 2):
        stroke.drag_to((column, 1))
    assert hex_map.get(hex_map.cells(), "elevation").tolist() == [1] * 15
    cells, _ = covered(hex_map, np.array([(0, 1)]), Footprint(radius=9))
    assert np.array_equal(cells[hex_map.contains(cells)], hex_map.cells())


def test_a_free_stroke_takes_the_short_way_and_a_line_the_given_one():
    free, line = globe(10, 1), globe(10, 1)
    apply_brush(free, [(9, 0), (1, 0)], mode="river")
    apply_brush(line, [(9, 0), (1, 0)], mode="river", shape="line")
    assert free.get(free.cells(), "river").tolist() == [1, *[0] * 8, 1]
    assert line.get(line.cells(), "river").tolist() == [0, 0, *[8] * 8]


def test_a_spring_finds_the_sea_beyond_the_seam():
    hex_map = globe(12, 5)
    hex_map.set(hex_map.cells(), elevation=9)
    hex_map.set([(9, 2), (10, 2), (11, 2), (12, 2), (13, 2)], elevation=[3, 3, 3, 3, 0], water=1)
    apply_brush(hex_map, (9, 2), mode="river")
    assert hex_map.get([(9, 2), (10, 2), (-1, 2), (0, 2), (1, 2)], "river").tolist() == [1] * 4 + [
        0
    ]


def test_a_basin_on_the_seam_holds_water():
    hex_map, hollow = globe(8, 7), hexes.within((-1, 3), 1)
    hex_map.set(hollow, elevation=-2)
    assert len(apply_brush(hex_map, (-1, 3), mode="basin").cells) == 7


def test_mirrored_chance_is_alike_on_both_sides_of_the_seam():
    hex_map = globe(10, 1)
    apply_brush(
        hex_map, (7, 0), mode="roughen", strength=50, radius=3, mirror_x=True, use_center=True
    )
    heights = hex_map.get(hex_map.cells(), "elevation").tolist()
    assert heights[1:] == heights[:0:-1] and len(set(heights)) > 3


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_a_region_is_copied_and_stamped_in_one_piece_over_the_seam(orientation):
    source = globe(12, 8, Settings(orientation=orientation), seed=1)
    centre, step = source.layout.from_offset((6, 4)), eastwards(source, 6)
    area = hexes.within(centre, 2)
    region = copy_region(rolled(source, 6), source.layout.wrapped(area + step))
    assert region == copy_region(source, area)
    seam = rolled(source, 6)
    stamp_region(source, region, centre, turns=1)
    stamp_region(seam, region, centre + step, turns=1)
    assert seam == rolled(source, 6)


def test_a_wrapping_map_grows_and_shrinks_north_and_south():
    hex_map = globe(8, 4)
    resize(hex_map, around=2)
    assert len(hex_map) == 8 * 8
    resize(hex_map, top=-1, around=-1)
    assert len(hex_map) == 8 * 5


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda hex_map: resize(hex_map, right=2), "no left or right side"),
        (lambda hex_map: reorient(hex_map, "flat"), "cannot be turned"),
        (
            lambda hex_map: stamp_region(hex_map, HexMap(shapes.hexagon(3)), (0, 0)),
            "overlap itself",
        ),
    ],
)
def test_what_would_break_the_seam_is_refused(edit, cause):
    hex_map = globe(5, 4, seed=1)
    before = hex_map.copy()
    with pytest.raises(HexTerrainError, match=cause):
        edit(hex_map)
    assert hex_map == before


@pytest.mark.parametrize("name", ["map.json", "map.pb"])
def test_edges_of_the_two_rims_agree_once_they_are_joined(tmp_path, name):
    hex_map = HexMap(shapes.rectangle(4, 3))
    hex_map.add_layer(Layer("toll", "integer", on="edges"))
    hex_map.set_edges([(3, 0), (0, 0), (3, 1)], [0, 3, 0], toll=[1, 2, 3])
    hex_map.wrap()
    assert hex_map.get([(3, 0), (3, 1)], "toll")[:, 0].tolist() == [2, 3]
    assert hex_map.get([(0, 0), (0, 1)], "toll")[:, 3].tolist() == [2, 3]
    save(hex_map, tmp_path / name)
    assert load(tmp_path / name) == hex_map
