"""Makes a map from a Tiled file: a cell for each tile in a visible layer, and its objects."""

from pathlib import Path

import numpy as np

from ...model.errors import HexTerrainError
from ...model.hexmap import HexMap
from ...model.notices import inform, warn
from ...model.settings import Settings
from ..messages import brief, counted, located
from ..options import ImportOptions
from .tiled.cell_values import CellValues
from .tiled.documents import parse_document
from .tiled.grid import Grid
from .tiled.layer_tree import Painted, TiledLayer, flatten, read_tiles
from .tiled.linked_files import ImageDecoder, LinkedFiles
from .tiled.nodes import Node
from .tiled.objects import ObjectReader
from .tiled.tilesets import Tilesets
from .tiled_round_trip.own_file import PROPERTY, OwnFile

MAX_TILED_BYTES = 256 * 1024**2


def read_tiled(path: Path, options: ImportOptions, decode_image: ImageDecoder) -> HexMap:
    """``decode_image`` is for tileset images that are not PNG."""
    if (size := path.stat().st_size) > MAX_TILED_BYTES:
        raise HexTerrainError(f"{size:,} bytes is more than the limit of {MAX_TILED_BYTES:,}")
    root = parse_document(path.read_bytes(), options.encoding)
    _check_hexagonal(root)
    grid, layers, files = Grid(root), flatten(root), LinkedFiles(decode_image)
    own = _own_file(root, grid)
    layers = own.take_objects(layers) if own else layers
    painted = read_tiles(layers)
    tilesets = Tilesets(root.children("tilesets") if painted else [], path.parent, files)
    painted = own.take_values(painted, tilesets) if own else painted
    if not painted:
        raise HexTerrainError("it has no tile in any visible layer")

    hex_map = own.hex_map if own else HexMap(settings=Settings(orientation=grid.orientation))
    corner = own.corner if own else np.zeros(2, np.int64)
    values = CellValues(hex_map, painted, tilesets, files)
    origin = painted[0].layer.offset
    for index, tiles in enumerate(painted):
        steps = grid.whole_steps(tiles.layer.offset - origin)
        if steps is None:
            warn(f"the offset of {tiles.layer} is not a whole number of cells, and was left out")
        with located(tiles.layer):
            cells = grid.cells_at(tiles.places()) + corner + (0 if steps is None else steps)
            values.paint(index, cells, tiles.ids[tiles.ids > 0])
    if own:
        own.restore_cells()
    origin = origin - np.diff(grid.pixels_at(np.stack([0 * corner, corner])), axis=0)[0]
    ObjectReader(grid, tilesets, path.parent, files).add_entities(hex_map, layers, origin)
    if own:
        own.restore_entities()
    else:
        _say_what_is_left_out(root, layers, painted, len(hex_map))
    cells_read, objects = counted(len(hex_map), "cell"), counted(len(hex_map.entities), "object")
    inform(f"read {cells_read} from {counted(len(painted), 'tile layer')}, and {objects}")
    if options.orientation_or(grid.orientation) != grid.orientation:
        warn(f"it is {grid.orientation}-top in Tiled, so its cells turn, but not its objects")
    return hex_map


def _own_file(root: Node, grid: Grid) -> OwnFile | None:
    """Only this property of the map is looked at, so a fault in another does not matter."""
    listed = root.fields.get("properties")
    for entry in listed if isinstance(listed, list) else ():
        if isinstance(entry, dict) and entry.get("name") == PROPERTY:
            return OwnFile(Node(entry).text("value"), grid)
    return None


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
