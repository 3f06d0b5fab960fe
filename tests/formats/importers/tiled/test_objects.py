import numpy as np
import pytest

from hex_terrain_addon.files import load, save
from hex_terrain_addon.model.surface import top_heights

from .maps import layer, properties, tmx

GROUND = layer(np.ones((6, 6), int), properties(elevation=2))


def with_objects(objects, tiles="", **more):
    return tmx(f"{GROUND}<objectgroup>{objects}</objectgroup>", tiles, **more)


def cells_of(hex_map):
    return hex_map.layout.to_cell([entity.position[:2] for entity in hex_map.entities]).tolist()


def test_every_kind_of_object_stands_where_its_middle_is(read):
    # The middle of tile (2, 2), which is cell (1, 2), is at (70, 64).
    hex_map = read(
        "a.tmx",
        with_objects(
            '<object x="70" y="64"><point/></object>'
            '<object x="10" y="24" width="120" height="80"><ellipse/></object>'
            '<object x="110" y="4" width="120" height="80" rotation="90"/>'
            '<object gid="2147483649" x="10" y="104" width="120" height="80"/>'
            '<object gid="1" x="68" y="66"/>'
            '<object x="0" y="0"><polygon points="60,54 80,54 70,74"/></object>'
        ),
    )
    expected = (*hex_map.layout.to_world((1, 2)), top_heights(hex_map, (1, 2)))
    for entity in hex_map.entities:
        assert entity.position == pytest.approx(expected, abs=1e-3)
    turned, polygon = hex_map.entities[2], hex_map.entities[5]
    assert turned.rotation == (0, 0, -90)
    assert turned.size[:2] == pytest.approx((120 / 28 * 3**0.5, 5), abs=1e-3)
    assert len(polygon.polygon) == 3


def test_offsets_of_groups_move_objects_unless_the_tiles_move_with_them(read):
    point = '<objectgroup offsetx="28"><object x="14" y="16"/></objectgroup>'
    group = '<group offsetx="14" offsety="24">{}</group>'
    assert cells_of(read("a.tmx", tmx(GROUND + group.format(point)))) == [[1, 1]]
    assert cells_of(read("a.tmx", tmx(group.format(GROUND + point)))) == [[1, 0]]


def test_a_template_gives_its_tile_class_and_properties(read, tmp_path):
    (tmp_path / "orcs.tsj").write_text(
        '{"type": "tileset", "objectalignment": "topright", "tiles": [{"id": 0, "type": "Orc"}]}'
    )
    (tmp_path / "orc.tx").write_text(
        '<template><tileset firstgid="1" source="orcs.tsj"/><object name="Grunt" gid="1" '
        f'width="120" height="80">{properties(hp=5, table_id=7)}</object></template>'
    )
    objects = (
        '<object id="4" template="orc.tx" x="130" y="24"/>'
        f'<object id="9" template="orc.tx" name="Boss" x="130" y="24">{properties(hp=9.5)}</object>'
    )
    hex_map = read("a.tmx", with_objects(objects))
    assert cells_of(hex_map) == [[1, 2]] * 2 and not read.warned
    assert [
        (e.id, e.type, e.name, e.table_id, hex_map.catalog.values_of(e)["Orc properties"]["hp"])
        for e in hex_map.entities
    ] == [(4, "Orc", "Grunt", 7, 5), (9, "Orc", "Boss", 7, 9.5)]
    save(hex_map, tmp_path / "out.json")
    assert load(tmp_path / "out.json") == hex_map


def test_a_class_that_the_catalog_knows_takes_its_fields(read):
    door = f'<object type="Door" x="9" y="9">{properties(Locked=True, function_name="go")}</object>'
    [entity] = read("a.tmx", with_objects(door)).entities
    assert (entity.type, entity.function_name) == ("door", "go")
    assert entity.components == (("door", (("locked", True),)),)


def test_objects_off_the_map_and_missing_templates_are_warned_of(read):
    read("a.tmx", with_objects('<object x="-99" template="gone.tx"/>'))
    assert "not over a cell" in read.warned and "'gone.tx' was not found" in read.warned
