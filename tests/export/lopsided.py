"""A small map with something of everything, which would betray any mirror or turn."""

import numpy as np

from hex_terrain_addon import Settings, WorldSettings, generate_world, shapes, styled
from hex_terrain_addon.editing.entities.queries import add_entity
from hex_terrain_addon.meshing.core.chunks import chunks_of
from hex_terrain_addon.meshing.core.window import Window
from hex_terrain_addon.meshing.mesher import mesh_chunk
from hex_terrain_addon.model.grid import hexes
from tests.gameplay.valley import valley

PEAK, WOOD = (12, 1), (3, 8)

# Where a point of map space must end up, and what each importer is known to do to a file's points.
IN_ENGINE = {
    "none": np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)]),
    "godot": np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)]),
    "web": np.array([(1, 0, 0), (0, 0, 1), (0, -1, 0)]),
    "unity": np.array([(1, 0, 0), (0, 0, 1), (0, 1, 0)]),
    "unreal": np.array([(100, 0, 0), (0, -100, 0), (0, 0, 100)]),
}
IMPORTER = {
    **dict.fromkeys(("none", "godot", "web"), np.eye(3)),
    "unity": np.diag([-1, 1, 1]),
    "unreal": np.array([(100, 0, 0), (0, 0, 100), (0, 100, 0)]),
}


def lopsided(chunk_size=10):
    hex_map = valley()
    hex_map.settings = hex_map.settings.replace(chunk_size=chunk_size)
    hex_map.set(PEAK, elevation=7, terrain="Snow")
    hex_map.set(hexes.within((8, 8), 1), elevation=-1, water=0, terrain="Sand")
    hex_map.set(WOOD, plants=60, terrain="Forest")
    add_entity(hex_map, "spawn", PEAK, name="UCX_hero-colonly", rotation=(10, 20, 70))
    add_entity(hex_map, "spawn", (1, 0), name="ghost_noimp", scale=(1, 2, 3), size=(4, 5, 6))
    return hex_map


def world(style, **changes):
    settings = styled(Settings(), style).replace(chunk_size=7, **changes)
    return generate_world(shapes.rectangle(13, 10), WorldSettings(seed=7), settings)


def meshed(hex_map):
    """The mesher's (T, 3, 3) triangles in map space and (T, 3, 4) colours, by node name."""
    chunks = {key: mesh_chunk(Window(hex_map, key)) for key in chunks_of(hex_map)}
    return {
        f"{name}_{i}_{j}": (
            part.positions[part.triangles] + np.float32(chunk.origin),
            part.colors[part.triangles],
        )
        for (i, j), chunk in chunks.items()
        for name, part in chunk.parts.items()
        if len(part.triangles)
    }


def matrix_of(quaternion):
    """(3, 3), from x, y, z, w."""
    *axis, w = quaternion
    cross = np.cross(np.eye(3), axis)
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def sampled(pixels, uvs):
    """Linear RGBA from (H, W, 4) sRGB bytes with the top row first, filtered as a GPU does."""
    values = pixels / 255
    rgb = values[..., :3]
    values[..., :3] = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    places = uvs * pixels.shape[1::-1] - 0.5
    low, share = np.floor(places).astype(int), places % 1
    return sum(
        values[(low[..., 1] + dy) % len(pixels), (low[..., 0] + dx) % pixels.shape[1]]
        * np.abs(1 - share - (dx, dy)).prod(axis=-1, keepdims=True)
        for dx in (0, 1)
        for dy in (0, 1)
    )
