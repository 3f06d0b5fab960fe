"""What operators need beside a map: the artist's objects, files, and a selection."""

import bpy
import numpy as np

from docs.pictures.tile_kit import make_kit
from hex_terrain_addon.formats.images.png_writing import encode_png
from hex_terrain_addon.scene.files.look_files import save_look

_TILES = ("grass", "sand", "bottom", "water")
_NEED_CELLS = {"copy_cells", "stamp", "move_cells", "cut_cells", "delete_cells"}


def furnish(folder):
    """A curve, a mesh and a small kit in the open file, and an image and a kit in ``folder``."""
    curve = bpy.data.curves.new("Curve", "CURVE")
    points = curve.splines.new("POLY").points
    points.add(2)
    points.foreach_set("co", [-3, -1, 0, 1, 0, 1, 0, 1, 4, 0, 0, 1])
    mesh = bpy.data.meshes.new("Mesh")
    mesh.from_pydata([(-3, -2, 0), (3, -2, 0.3), (0, 3, 1)], [], [(0, 1, 2)])
    for data in curve, mesh:
        bpy.context.scene.collection.objects.link(bpy.data.objects.new(data.name, data))
    kit = make_kit(name="Tiles")
    unwanted = [tile for tile in kit.objects if tile.name not in _TILES]
    bpy.data.batch_remove([*unwanted, *(tile.data for tile in unwanted)])
    kit.use_fake_user = True
    (folder / "kit").mkdir()
    (folder / "kit" / "grass.obj").write_text(_as_obj(kit.objects["grass"].data))
    (folder / "image.png").write_bytes(encode_png(np.full((2, 2, 3), 99, np.uint8)))


def prepare(operator, live, folder, call):
    """Do with ``call`` what an artist would do just before that operator."""
    if operator in _NEED_CELLS:
        call("select_cells", path="0,0", radius=1)
    if operator == "stamp":
        call("copy_cells")
    elif operator == "import_catalog":
        call("export_catalog", filepath=str(folder / "catalog.json"))
    elif operator == "open_look" and not (folder / "look.blend").exists():
        save_look(live.read_terrain(), folder / "look.blend")
    elif operator in ("drop_entities", "flag_obstacle"):
        for item in bpy.context.view_layer.objects:
            if item.name == "Mesh" or item.parent == live.root:
                item.select_set(True)


def _as_obj(mesh):
    vertices = (f"v {x} {z} {-y}" for x, y, z in (vertex.co for vertex in mesh.vertices))
    faces = ("f " + " ".join(str(i + 1) for i in face.vertices) for face in mesh.polygons)
    return "\n".join([*vertices, *faces])
