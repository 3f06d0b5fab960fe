import numpy as np
import pytest

import hex_terrain_addon as ht
from hex_terrain_addon import HexMap, Layer, hexes, shapes
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunks
from hex_terrain_addon.model.styles import STYLES
from hex_terrain_addon.model.surface import surface_of


def owned(style="terraced", **borders):
    hex_map = HexMap(shapes.hexagon(5), ht.styled(ht.Settings(chunk_size=4), style))
    hex_map.add_layer(Layer("owner", "choice").with_choices("Red", "Blue"))
    hex_map.set(hexes.within((0, 0), 2), owner="Red", elevation=3)
    hex_map.borders = hex_map.borders.replace(**borders)
    return hex_map


def parts(hex_map, name):
    chunks = mesh_chunks(Window.of_each(hex_map, chunks_of(hex_map)))
    return [(chunk.parts[name], chunk.origin) for chunk in chunks if name in chunk.parts]


def triangles(hex_map):
    return np.vstack([(p.positions + at)[p.triangles] for p, at in parts(hex_map, "border")])


def areas(corners):
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 2] / 2


@pytest.mark.parametrize("style", STYLES)
def test_a_border_lies_just_over_the_ground_of_its_areas_rim_and_faces_up(style):
    hex_map = owned(style, layer="owner")
    corners = triangles(hex_map)
    middles = corners.mean(axis=1)
    rings = hexes.distance(hex_map.layout.to_cell(middles[:, :2]), (0, 0))
    assert (rings == 2).mean() > 0.9 and (areas(corners) > 0).all()
    above = (middles[:, 2] - surface_of(hex_map).ground_heights(middles[:, :2]))[rings == 2]
    assert np.median(above) == pytest.approx(0.04, abs=0.02) and above.min() > -0.08


@pytest.mark.parametrize("style", ["terraced", "landscape"])
def test_a_border_is_one_closed_band_across_chunks(style):
    _, corners = np.unique(
        np.rint(triangles(owned(style, layer="owner"))[..., :2].reshape(-1, 2) * 300 + 0.137),
        axis=0,
        return_inverse=True,
    )
    faces = corners.reshape(-1, 3)
    edges = np.unique(
        np.sort(np.stack([faces, np.roll(faces, 1, axis=1)], -1).reshape(-1, 2)), axis=0
    )
    assert faces.max() + 1 - len(edges) + len(faces) == 0  # a ring; each break would add 1


@pytest.mark.parametrize("style", ["terraced", "landscape"])
def test_a_tint_reddens_only_its_area(style):
    plain, tinted = (parts(owned(style, layer="owner", tint=t), "ground") for t in (0, 0.3))
    for (before, origin), (after, _) in zip(plain, tinted, strict=True):
        away, gain = np.hypot(*(before.positions + origin)[:, :2].T), after.colors - before.colors
        assert (gain[away < 3, 0] > 0).all() and not gain[away > 5].any()


def test_painting_under_a_tint_changes_the_shape_stamp():
    hex_map = owned(layer="owner", tint=0.3)
    before = Window(hex_map, (0, 0)).shape_stamp
    hex_map.set((1, 1), terrain="Sand")
    assert Window(hex_map, (0, 0)).shape_stamp != before


def test_layers_reach_shaders_as_attributes():
    hex_map = owned(attributes=True)
    for ground, origin in parts(hex_map, "ground"):
        away = np.hypot(*(ground.positions + origin)[:, :2].T)
        values = ground.attributes["hex_layer_owner"]
        assert (values[away < 3] == 1).all() and not values[away > 5].any()


@pytest.mark.parametrize("suffix", [".json", ".pb"])
def test_the_choice_is_stored_and_follows_a_renaming(tmp_path, suffix):
    hex_map = owned(layer="owner", tint=0.25)
    hex_map.replace_layer(
        "owner", Layer("ruler", "choice", choices=hex_map.layers["owner"].choices)
    )
    ht.save(hex_map, tmp_path / f"map{suffix}")
    assert ht.load(tmp_path / f"map{suffix}").borders == hex_map.borders.replace(layer="ruler")


@pytest.mark.parametrize("options", [{}, {"preset": "mobile"}, {"preset": "godot", "lods": 1}])
def test_an_export_has_border_nodes_only_if_asked(bpy, tmp_path, options):
    for layer in ("", "Owner"):
        ht.build(owned(), tmp_path / "map.glb", borders=layer, **options)
        assert (b'"name":"border_0_0' in (tmp_path / "map.glb").read_bytes()) == bool(layer)


def test_borders_in_the_scene_follow_the_brush(bpy):
    root = ht.add_to_scene(owned())

    def border_faces():
        meshes = [child.data for child in root.children if child.type == "MESH"]
        return sum(
            m.materials[f.material_index].name == "Hex Border" for m in meshes for f in m.polygons
        )

    assert border_faces() == 0
    root.hex_terrain.border_layer = "owner"
    before = border_faces()
    hex_map = ht.read_from_scene()
    hex_map.set((4, 0), owner="Blue")
    ht.write_to_scene(hex_map)
    assert 0 < before < border_faces() == len(triangles(hex_map))
    bpy.ops.hex_terrain.add_label(text="Keep", cell=(4, 0))
    assert [entity.name for entity in ht.read_from_scene().entities] == ["Keep"]
    root.hex_terrain.border_layer = ""
    assert border_faces() == 0


@pytest.mark.parametrize("style", ["terraced", "rolling", "low_poly", "board_game"])
def test_a_landform_changes_only_the_borders_beside_it(style):
    hex_map = owned(style, layer="owner")
    plain = triangles(hex_map)
    hex_map.set((5, 0), landform=1)
    assert np.array_equal(triangles(hex_map), plain)
    hex_map.set((2, 0), landform=1)
    corners = triangles(hex_map)
    assert corners[..., 2].max() > plain[..., 2].max()
    assert (corners[..., 0] < 0).all(axis=1).sum() == (plain[..., 0] < 0).all(axis=1).sum()
