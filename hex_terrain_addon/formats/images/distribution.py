"""Images that say where things are: colours choose terrains, and greys fill any other layer."""

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import Layer
from ...model.colors import from_srgb, srgb_of_linear, to_srgb
from ...model.errors import HexTerrainError
from ...model.grid import hexes, shapes
from ...model.grid.hexes import Cells
from ...model.grid.layout import Layout
from ...model.hexmap import HexMap
from ...model.names import fold
from ...model.notices import inform, warn
from ...model.settings import Settings
from ..messages import counted
from ..options import ImportOptions
from .cell_averages import average_over, pixels_in_cells
from .heightmap import Heights, flipped, map_size, suited_levels, with_holes

_CELLS_AT_ONCE = 1 << 14
_DISTANCES_AT_ONCE = 1 << 20
_FAR_COLOR = 0.3  # in sRGB from 0 to 1


def can_fill(layer: Layer) -> bool:
    return not layer.on_edges and layer.name != "river"


def target_layer(options: ImportOptions, onto: HexMap | None) -> Layer:
    """The layer that ``options`` names, or else a new one. With no name, the terrain."""
    name = fold(options.layer) or "terrain"
    layers = {
        fold(layer.name): layer for layer in (HexMap() if onto is None else onto).layers.values()
    }
    if name == "fine_height" and name not in layers and onto and onto.settings.is_landscape:
        return onto.known_layers[name]
    layer = layers.get("color" if name == "colour" else name)
    layer = layer or Layer(options.layer.strip(), "float")
    if layer.kind in ("landform", "landmark"):
        raise HexTerrainError(f"an image cannot give {layer.kind}s; paint them, or use a CSV file")
    if not can_fill(layer):
        cause = "lies on edges" if layer.on_edges else "has a direction of flow"
        raise HexTerrainError(f"the layer {layer.name} {cause}, which an image cannot give")
    return layer


def distribute_colors(
    pixels: NDArray[np.float32], is_linear: bool, options: ImportOptions, onto: HexMap | None
) -> HexMap:
    """Fill a layer of terrains or colours from (rows, columns, 4) pixels from 0 to 1."""
    layer, pixels = target_layer(options, onto), flipped(pixels, options)
    pixels = np.nan_to_num(pixels, copy=False)
    if is_linear:
        pixels[..., :3] = srgb_of_linear(pixels[..., :3])
    if not options.layer and np.ptp(pixels[..., :3], axis=-1).max() < 0.02:
        raise HexTerrainError("the image is grey; give the --layer that it fills, as in plants")
    inform(f"read {pixels.shape[1]}x{pixels.shape[0]} pixels")
    hex_map, cells = _start(pixels.shape[:2], options, onto)
    opaque = pixels[..., 3] >= 0.5
    if layer.kind == "terrain":
        values = _terrains(hex_map, cells, np.where(opaque, from_srgb(pixels[..., :3]), -1))
    else:
        planes = (np.where(opaque, pixels[..., channel], np.nan) for channel in range(3))
        rgb = np.stack([_means(plane, cells, hex_map.layout) for plane in planes], axis=-1)
        values = np.where(np.isnan(rgb[:, 0]), np.nan, from_srgb(np.nan_to_num(rgb)))
    return _filled(hex_map, cells, layer, values)


def distribute_greys(greys: Heights, options: ImportOptions, onto: HexMap | None) -> HexMap:
    """Fill a layer of numbers, flags or choices. Black is the least and white the most."""
    layer, image = target_layer(options, onto), flipped(with_holes(greys, options), options)
    if layer.kind in ("terrain", "color"):
        raise HexTerrainError("it has no colours; give the --layer that it fills, as in plants")
    hex_map, cells = _start(image.shape, options, onto)
    low, high = options.fixed_range() or (0, greys.white)
    if layer.kind == "choice":  # half-way between two choices is not a third
        if not layer.choices:
            raise HexTerrainError(f"the layer {layer.name} has no choices yet")
        steps = np.rint(np.clip((image - low) / (high - low), 0, 1) * len(layer.choices))
        ids = np.array([layer.blank, *(choice.id for choice in layer.choices), -1])
        by_pixel = ids[np.nan_to_num(steps, nan=-1).astype(np.intp)]
        return _filled(hex_map, cells, layer, _commonest(by_pixel, cells, hex_map.layout))
    shares = (_means(image, cells, hex_map.layout) - low) / (high - low)
    if outside := np.count_nonzero(np.abs(shares - 0.5) > 0.501):
        warn(f"{counted(outside, 'cell')} lay outside --value-range {low:g}:{high:g}")
    values = _scaled(shares.clip(0, 1), layer, cells, options, hex_map.layout)
    return _filled(hex_map, cells, layer, np.where(np.isnan(shares), np.nan, values))


def _start(
    shape: tuple[int, ...], options: ImportOptions, onto: HexMap | None
) -> tuple[HexMap, Cells]:
    """The map to fill, and the cells that the image covers."""
    if options.sea_level:
        warn("the option sea_level applies only to a heightmap that makes a new map")
    if onto is None:
        settings = Settings(orientation=options.orientation_or("pointy"))
        size = map_size(shape, options.size, settings.orientation)
        return HexMap(settings=settings), shapes.rectangle(*size, settings.orientation)
    if not len(onto):
        raise HexTerrainError("the map that it is to fill has no cells")
    if options.size:
        warn("the option size was ignored, as the image is stretched over the existing map")
    return onto.copy(), onto.cells()


def _filled(hex_map: HexMap, cells: Cells, layer: Layer, values: NDArray) -> HexMap:
    """Where a value is NaN, a new map has no cell, and an existing one is left as it is."""
    known = ~np.isnan(values)
    if not known.any():
        raise HexTerrainError("too little of the image is opaque to fill any cell")
    if layer not in hex_map.known_layers.values():
        hex_map.add_layer(layer)
        inform(f"there was no layer {layer.name!r}, so it was made, with numbers from 0 to 1")
    hex_map.add(cells[known], **{layer.name: values[known]})
    inform(f"set {layer.name} in {counted(np.count_nonzero(known), 'cell')}")
    return hex_map


def _scaled(
    shares: NDArray, layer: Layer, cells: Cells, options: ImportOptions, layout: Layout
) -> NDArray:
    if layer.kind == "fraction":
        return (shares - 0.5).round(3)
    if layer.kind == "float":
        return shares * (options.levels - 1 if options.levels else 1)
    if layer.kind in ("boolean", "override"):
        return shares >= 0.5
    if layer.kind == "directions":  # each bright cell is linked to its bright neighbours
        bright = hexes.sort_keys(cells[shares >= 0.5])
        beside = np.isin(hexes.sort_keys(hexes.neighbours(cells)), bright)
        return hexes.pack_directions(beside & (shares >= 0.5)[:, None])
    if layer.kind == "density":
        return np.rint(shares * 100)
    side = int(np.ptp(layout.to_offset(cells), axis=0).max()) + 1
    levels = options.levels or (256 if layer.kind == "integer" else suited_levels(side))
    steps = np.rint(shares * (levels - 1))
    return np.where(steps > 0, steps, layer.blank)


def _own_pixels(image: NDArray, cells: Cells, layout: Layout) -> NDArray | None:
    """Each cell's pixel, if the image has exactly one for each column and row."""
    offsets = layout.to_offset(cells)
    column, row = (offsets - offsets.min(axis=0)).T
    return image[row, column] if image.shape == (row.max() + 1, column.max() + 1) else None


def _means(image: NDArray, cells: Cells, layout: Layout) -> NDArray:
    own = _own_pixels(image, cells, layout)
    return average_over(image, cells, layout) if own is None else own


def _commonest(image: NDArray, cells: Cells, layout: Layout) -> NDArray:
    """The value that most of each cell has, or NaN if that is -1."""
    own = _own_pixels(image, cells, layout)
    if own is None:
        winners = []
        for samples in pixels_in_cells(image, cells, layout, _CELLS_AT_ONCE):
            votes = (samples[:, :, None] == samples[:, None]).sum(axis=-1)
            winners.append(samples[np.arange(len(samples)), votes.argmax(axis=1)])
        own = np.concatenate(winners)
    return np.where(own < 0, np.nan, own)


def _terrains(hex_map: HexMap, cells: Cells, colors: NDArray[np.int32]) -> NDArray:
    """Pixels are matched before they are counted, or snow beside forest would blend to stone."""
    ids = np.array([terrain.id for terrain in hex_map.palette])
    palette = to_srgb(hex_map.palette.colors_by_id[ids])
    is_used, nearest = np.zeros(1 << 24, bool), np.full((1 << 24) + 1, -1, np.int32)
    is_used[colors[colors >= 0]] = True
    used, is_far = np.flatnonzero(is_used), np.zeros((1 << 24) + 1, bool)
    for part in np.array_split(used, len(used) * len(ids) // _DISTANCES_AT_ONCE + 1):
        distances = ((to_srgb(part)[:, None] - palette) ** 2).sum(axis=-1)
        nearest[part] = ids[distances.argmin(axis=1)]
        is_far[part] = distances.min(axis=1) > _FAR_COLOR**2
    if (share := is_far[colors].mean()) >= 0.01:
        inform(f"{share:.0%} of the image is unlike any colour of the palette, and got the nearest")
    return _commonest(nearest[colors], cells, hex_map.layout)
