"""Hashes of all that a piece is built from. While they stay the same, it is not built again."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from hashlib import blake2b
from typing import Any

import numpy as np

from ...formats.document.header import header_to_plain
from ...formats.document.plain import to_plain
from ...gameplay.obstacles import obstacle_tops
from ...gameplay.walkability import walkability
from ...meshing.core.chunks import ChunkKey
from ...meshing.core.window import Window
from ...meshing.occlusion import chunks_around
from ...model.hexmap import HexMap
from ...package import addon_version
from ..options import BuildOptions
from .piece_files import HASH_BYTES

# These are in each chunk's own hash, so that a change rebuilds only the chunks that it shows in.
_SECTIONS_BY_CHUNK = ("palette", "movement", "catalog", "next_entity_id", "entities")
# Assets count by their content, and the chunk size is among the map's settings.
_OPTIONS_WITHOUT_EFFECT = ("jobs", "region", "assets", "chunk_size")


def shared_hash(hex_map: HexMap, options: BuildOptions, *others: str) -> str:
    """Of what all pieces depend on: settings, options, the add-on's version and ``others``."""
    header = header_to_plain(hex_map.blank_copy())
    chosen = {
        name: value
        for name, value in asdict(options).items()
        if name not in _OPTIONS_WITHOUT_EFFECT and options.specs()[name].group != "camera"
    }
    sections = {name: plain for name, plain in header.items() if name not in _SECTIONS_BY_CHUNK}
    world = [to_plain(hex_map.endless), hex_map.settings.wrap_columns]  # a blank copy has neither
    textures = [(t.id, t.texture, t.texture_size) for t in hex_map.palette if t.texture]
    return hash_of([addon_version(), world, sections, textures, chosen, others])


def chunk_hash(
    hex_map: HexMap, key: ChunkKey, options: BuildOptions, shared: str, entities: Sequence[dict]
) -> str:
    window = Window(hex_map, key)
    stored = hex_map.read(window.cells[window.own], hex_map.layers)
    # Costs count only through this. A navmesh also joins the cells next door.
    walking = walkability(hex_map, window.cells[window.in_reach if options.navmesh else window.own])
    heading: list[Any] = [shared, window.shape_stamp, window.color_stamp, entities]
    if options.occlusion:
        around = Window.of_each(hex_map, chunks_around(hex_map, key))
        heading.append([other.shape_stamp for other in around])
    obstacles = obstacle_tops(hex_map, window.cells[window.own])
    return hash_of(heading, *stored.values(), walking.walkable, walking.costs, obstacles)


def hash_of(plain: Any, *arrays: np.ndarray) -> str:
    digest = blake2b(json.dumps(plain).encode(), digest_size=HASH_BYTES)
    for array in arrays:
        digest.update(array.tobytes())
    return digest.hexdigest()
