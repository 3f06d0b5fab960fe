"""Curves, Grease Pencil strokes, meshes and reference images."""

import numpy as np
import pytest
from PIL import Image

import hex_terrain_addon as ht
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.scene.live import active_map


@pytest.fixture
def live(bpy):
    bpy.ops.hex_terrain.new_map(radius=5)
    return active_map(bpy.context)


def linked(bpy, name, data):
    item = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def points_of(live, cells):
    return [(x, y, 2) for x, y in live.read().layout.to_world(cells).tolist()]


def add_curve(bpy, *splines):
    curve = bpy.data.curves.new("Curve", "CURVE")
    curve.dimensions = "3D"
    for points in splines:
        spline = curve.splines.new("POLY")
        spline.points.add(len(points) - 1)
        for point, place in zip(spline.points, points, strict=True):
            point.co = (*place, 1)
    return linked(bpy, "Curve", curve)


def add_pencil(bpy, points):
    if bpy.app.version < (4, 3):
        data = bpy.data.grease_pencils.new("Pencil")
        stroke = data.layers.new("Lines").frames.new(1).strokes.new()
        stroke.points.add(len(points))
        stroke.points.foreach_set("co", np.ravel(points))
    else:
        data = getattr(bpy.data, "grease_pencils_v3", bpy.data.grease_pencils).new("Pencil")
        drawing = data.layers.new("Lines").frames.new(1).drawing
        drawing.add_strokes([len(points)])
        drawing.attributes["position"].data.foreach_set("vector", np.ravel(points))
    return linked(bpy, "Pencil", data)


@pytest.mark.parametrize("kind", ["curve", "bevelled", "pencil"])
@pytest.mark.parametrize("mode", ["road", "river", "landform"])
def test_a_line_is_the_stroke_through_its_cells_wherever_the_map_lies(bpy, live, kind, mode):
    path = [(-7, 0), (0, 0), (0, 3)]
    item = (add_pencil if kind == "pencil" else add_curve)(bpy, points_of(live, path))
    if kind == "bevelled":
        item.data.bevel_depth = 1.5
    for each in item, live.root:
        each.location, each.rotation_euler.z, each.scale = (30, 4, 1), 0.7, (2, 2, 2)
    wanted, curves = live.read(), len(bpy.data.curves)
    ht.apply_brush(wanted, path, mode=mode)
    bpy.ops.hex_terrain.from_curve(object=item.name, mode=mode.upper())
    assert live.read() == wanted
    assert len(bpy.data.curves) == curves


def test_splines_stay_apart_and_a_river_runs_downhill(bpy, live):
    bpy.ops.hex_terrain.brush(cell=(2, 0))
    add_curve(bpy, points_of(live, [(0, 0), (2, 0)]), points_of(live, [(0, 2), (2, 2)]))
    wanted = live.read()
    ht.apply_brush(wanted, [(2, 0), (0, 0)], mode="river")
    ht.apply_brush(wanted, [(0, 2), (2, 2)], mode="river")
    bpy.ops.hex_terrain.from_curve(object="Curve", mode="RIVER")
    assert live.read() == wanted


@pytest.mark.parametrize("bevel", [0, 0.1])
def test_a_circle_is_a_ring_road_a_town_wall_or_a_moat(bpy, live, bevel):
    bpy.ops.curve.primitive_bezier_circle_add(radius=4)
    bpy.context.object.data.bevel_depth = bevel
    for mode in "WALL", "ROAD", "EDGE_RIVER":
        bpy.ops.hex_terrain.from_curve(mode=mode)
    hex_map = live.read()
    cells = hex_map.cells()
    assert (hex_map.get(cells, "wall") == (hexes.distance(cells, (0, 0)) <= 2)).all()
    assert set(hexes.unpack_directions(hex_map.get(cells, "road")).sum(axis=1)) == {0, 2}
    assert hexes.unpack_directions(hex_map.get(cells, "edge_river")).sum() >= 24


@pytest.mark.parametrize("style", ["terraced", "landscape"])
def test_a_mesh_gives_the_cells_under_it_heights_and_colours(bpy, live, style):
    bpy.ops.hex_terrain.set_style(style=style)
    bpy.ops.mesh.primitive_grid_add(size=8, location=(0, 0, 1), rotation=(0, -np.arctan(0.2), 0))
    layer = bpy.context.object.data.color_attributes.new("Paint", "FLOAT_COLOR", "CORNER")
    layer.data.foreach_set("color", [1, 0, 0, 1] * len(layer.data))
    bpy.ops.hex_terrain.from_mesh(object="Grid")
    hex_map = live.read()
    cells = hex_map.cells()
    x, y = hex_map.layout.to_world(cells).T
    under = (abs(x) < 3.9) & (abs(y) < 4)
    steps = hex_map.get(cells, "elevation") + hex_map.get(cells, "fine_height")
    wanted = under * (1 + 0.2 * x) / hex_map.settings.step_height
    assert steps == pytest.approx(wanted if style == "landscape" else wanted.round(), abs=2e-3)
    assert ((hex_map.get(cells, "color") == 0xFF0000) == under).all()


def test_a_texture_gives_colours(bpy, live, tmp_path):
    Image.fromarray(np.array([[(10, 20, 200), (200, 90, 10)]], "u1")).save(tmp_path / "two.png")
    bpy.ops.mesh.primitive_plane_add(size=8)
    material = bpy.data.materials.new("Painted")
    if material.node_tree is None:
        material.use_nodes = True
    tree = material.node_tree
    texture = tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(str(tmp_path / "two.png"))
    tree.links.new(texture.outputs[0], tree.nodes["Principled BSDF"].inputs["Base Color"])
    bpy.context.object.data.materials.append(material)
    bpy.ops.hex_terrain.from_mesh()
    assert live.read().get([(-1, 0), (1, 0)], "color").tolist() == [0x0A14C8, 0xC85A0A]


def test_an_unfit_object_is_named_and_changes_nothing(bpy, live):
    ops, before = bpy.ops.hex_terrain, live.read()
    add_curve(bpy, [(50, 0, 0), (60, 0, 0)])
    linked(bpy, "Bare", bpy.data.curves.new("Bare", "CURVE"))
    add_curve(bpy, [(0, 0, 0), (1e12, 0, 0)]).name = "Vast"
    for name, location in ("Far", (90, 0, 0)), ("High", (0, 0, 1e6)):
        bpy.ops.mesh.primitive_cube_add(location=location)
        bpy.context.object.name = name
    for operator, name, cause in [
        (ops.from_curve, "Curve", "does not pass over the map"),
        (ops.from_curve, "Bare", "no line"),
        (ops.from_curve, "Vast", "limit"),
        (ops.from_curve, "Far", "not a curve"),
        (ops.from_mesh, "Far", "covers no cell"),
        (ops.from_mesh, "High", "limit"),
        (ops.from_mesh, "Curve", "no faces"),
        (ops.from_mesh, "Hex Map", "not a mesh"),
        (ops.from_mesh, "Hex Chunk 0,0", "Make Editable"),
    ]:
        with pytest.raises(RuntimeError, match=f"{name}: .*{cause}"):
            operator(object=name)
    with pytest.raises(RuntimeError, match="no object 'Gone'"):
        ops.from_curve(object="Gone")
    with pytest.raises(TypeError, match='"BASIN" not found'):
        ops.from_curve(object="Curve", mode="BASIN")
    assert live.read() == before


@pytest.mark.parametrize("is_disabled", [True, False])
def test_an_object_that_blender_does_not_evaluate_gets_a_warning(bpy, live, capfd, is_disabled):
    bpy.ops.mesh.primitive_cube_add()
    bpy.context.object.hide_viewport = is_disabled
    bpy.ops.hex_terrain.from_mesh(object="Cube")
    assert ("neither its modifiers" in capfd.readouterr().out) == is_disabled


def test_a_reference_image_fits_the_map_and_replaces_the_last(bpy, live, tmp_path):
    for name, size, length in ("wide", (40, 10), 11 * 3**0.5), ("tall", (10, 40), 17):
        Image.new("RGB", size).save(tmp_path / f"{name}.png")
        bpy.ops.hex_terrain.add_reference(filepath=str(tmp_path / f"{name}.png"))
        [item] = [child for child in live.root.children if child.type == "EMPTY"]
        assert (item.data.name, item.empty_display_size) == (f"{name}.png", pytest.approx(length))


def test_a_reference_image_shows_and_fits_though_the_last_was_hidden_and_scaled(
    bpy, live, tmp_path
):
    Image.new("RGB", (4, 4)).save(path := tmp_path / "sketch.png")
    bpy.ops.hex_terrain.add_reference(filepath=str(path))
    item = bpy.data.objects["Hex Map Reference"]
    fitted = item.matrix_basis.copy()
    item.scale, item.rotation_euler = (3, 3, 3), (0, 0, 1)
    item.hide_set(True)
    bpy.ops.hex_terrain.add_reference(filepath=str(path))
    assert item.visible_get() and item.matrix_basis == fitted


def test_the_terrain_of_a_curve_is_chosen_from_the_palette(bpy, live):
    from hex_terrain_addon.operators.artwork.from_objects import HEX_TERRAIN_OT_from_curve

    search = HEX_TERRAIN_OT_from_curve.__annotations__["terrain"].keywords["search"]
    assert search(None, bpy.context, "") == [terrain.name for terrain in live.read().palette]
