"""Makes a map from a Tiled file: a cell for each tile in a visible layer, and its objects."""

from pathlib import Path

import numpy as np

from ....model.errors import HexTerrainError
from ....model.hexmap import HexMap
from ....model.notices import inform, warn
from ....model.settings import Settings
from ...messages import brief, counted, located
from ...options import ImportOptions
from .cell_values import CellValues
from .documents import parse_document
from .grid import Grid
from .layer_tree import Painted, TiledLayer, flatten, read_tiles
from .linked_files import ImageDecoder, LinkedFiles
from .nodes import Node
from .objects import ObjectReader
from .tilesets import Tilesets

MAX_TILED_BYTES = 256 * 1024**2


def read_tiled(path: Path, options: ImportOptions, decode_image: ImageDecoder) -> HexMap:
    """``decode_image`` is for tileset images that are not PNG."""
    if (size := path.stat().st_size) > MAX_TILED_BYTES:
        raise HexTerrainError(f"{size:,} bytes is more than the limit of {MAX_TILED_BYTES:,}")
    root = parse_document(path.read_bytes(), options.encoding)
    _check_hexagonal(root)
    grid, layers, files = Grid(root), flatten(root), LinkedFiles(decode_image)
    painted = read_tiles(layers)
    if not painted:
        raise HexTerrainError("it has no tile in any visible layer")
    tilesets = Tilesets(root.children("tilesets"), path.parent, files)

    hex_map = HexMap(settings=Settings(orientation=grid.orientation))
    values = CellValues(hex_map, painted, tilesets, files)
    origin = painted[0].layer.offset
    for index, tiles in enumerate(painted):
        steps = grid.whole_steps(tiles.layer.offset - origin)
        if steps is None:
            warn(f"the offset of {tiles.layer} is not a whole number of cells, and was left out")
        with located(tiles.layer):
            cells = grid.cells_at(tiles.places()) + (0 if steps is None else steps)
            values.paint(index, cells, tiles.ids[tiles.ids > 0])
    ObjectReader(grid, tilesets, path.parent, files).add_entities(hex_map, layers, origin)

    _say_what_is_left_out(root, layers, painted, len(hex_map))
    cells_read, objects = counted(len(hex_map), "cell"), counted(len(hex_map.entities), "object")
    inform(f"read {cells_read} from {counted(len(painted), 'tile layer')}, and {objects}")
    if options.orientation_or(grid.orientation) != grid.orientation:
        warn(f"it is {grid.orientation}-top in Tiled, so its cells turn, but not its objects")
    return hex_map


def _check_hexagonal(root: Node) -> None:
    kind = root.text("type", "map")
    if kind != "map" or "orientation" not in root:
        is_sheet = kind == "tileset" or "tilecount" in root
        raise HexTerrainError(
            "it is a tileset; import a map that uses it" if is_sheet else "it is not a Tiled map"
        )
    if (orientation := root.text("orientation").strip().lower()) != "hexagonal":
        raise HexTerrainError(
            f"it is not a hexagonal map: its orientation in Tiled is {brief(orientation)}"
        )


def _say_what_is_left_out(
    root: Node, layers: list[TiledLayer], painted: list[Painted], cell_count: int
) -> None:
    known = ("tilelayer", "objectgroup", "group")
    hidden = sum(layer.type == "tilelayer" and not layer.visible for layer in layers)
    pictures = sum(layer.type not in known for layer in layers)
    covered = sum(np.count_nonzero(tiles.ids) for tiles in painted) - cell_count
    left_out = {
        "the tiles' pictures, but for their colours": True,
        "their flips and turns": any(tiles.has_flips for tiles in painted),
        f"the terrain of {counted(covered, 'tile')} under others": covered,
        counted(hidden, "hidden tile layer"): hidden,
        counted(pictures, "image layer"): pictures,
        "the layers' tints": any("tintcolor" in layer.node for layer in layers),
        "the map's own properties": root.fields.get("properties"),
    }
    inform(f"left out: {'; '.join(what for what, is_there in left_out.items() if is_there)}")
