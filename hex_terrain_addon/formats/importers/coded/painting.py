"""Turns coded hexes into cells, and adds the start positions and names that go with them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from ....editing.entities.labels import add_labels
from ....model.cells.landforms import MOUNTAIN
from ....model.cells.layers import Layer
from ....model.colors import format_color
from ....model.entities.entity import Entity, check_entity_count
from ....model.errors import HexTerrainError
from ....model.grid.hexes import Cells
from ....model.hexmap import HexMap
from ....model.limits import MAX_CHOICES, MAX_ELEVATION, MAX_TERRAINS
from ....model.names import fold
from ....model.notices import inform, warn
from ....model.settings import Settings
from ....model.styles import styled
from ...implied_links import neighbour_rows, road_masks
from ...messages import counted
from ...new_entities import on_the_ground
from ...new_terrains import with_terrains
from ..tiled.nodes import as_name
from .legend import Legend, Meaning

CODE_LAYER = "code"
LAND = 1  # the elevation of plain ground, and the level of the sea

_MOST_CODES = 16 * MAX_TERRAINS
_MOST_RINGS = 8
_PAVED_ALL_ROUND = 5  # with so many neighbours of road, a cell is a square, not a road


def new_map(orientation: str) -> HexMap:
    return HexMap(settings=styled(Settings(orientation=orientation), "landscape"))


def paint_codes(
    hex_map: HexMap,
    cells: Cells,
    codes: Sequence[str],
    parts_of: Callable[[str], Iterable[str]],
    legend: Legend,
    colors: Mapping[str, int] | None = None,
) -> None:
    """A code's parts are laid one over another. ``colors`` are for parts that the legend lacks."""
    distinct = {code: number for number, code in enumerate(dict.fromkeys(codes))}
    if len(distinct) > _MOST_CODES:
        raise HexTerrainError(f"it has more than the limit of {_MOST_CODES:,} different codes")
    which = np.fromiter(map(distinct.__getitem__, codes), np.intp, len(codes))
    unknown: dict[str, None] = {}
    meanings = [_meaning(hex_map, parts_of(c), legend, colors or {}, unknown) for c in distinct]
    _add_terrains(hex_map, meanings)
    hex_map.add(cells)
    for name in dict.fromkeys(name for meaning in meanings for name in meaning):
        values = np.array([meaning.get(name, np.nan) for meaning in meanings], float)[which]
        stated = ~np.isnan(values)
        if name == "road":
            _link_roads(hex_map, cells[values == 1])
        else:
            hex_map.set(cells[stated], **{name: values[stated]})
    _raise_ranges(hex_map, cells)
    add_choices(hex_map, CODE_LAYER, cells, codes)
    if unknown:
        listed = ", ".join(list(unknown)[:20]) + ", ..." * (len(unknown) > 20)
        warn(f"unknown codes became terrains: {listed}. A --legend can say what they are")


def add_choices(hex_map: HexMap, name: str, cells: Cells, texts: Sequence[str]) -> None:
    """A choice layer that holds a text for each cell, if any has one."""
    names = {text: as_name(text) for text, _ in Counter(texts).most_common() if as_name(text)}
    if len(names) > MAX_CHOICES:
        warn(f"the layer {name} keeps only the {MAX_CHOICES:,} commonest of {len(names):,} values")
        names = dict(list(names.items())[:MAX_CHOICES])
    if names:
        layer = Layer(name, "choice").with_choices(*sorted(names.values()))
        ids = {text: layer.choice(choice).id for text, choice in names.items()}
        hex_map.add_layer(layer)
        hex_map.set(cells, **{name: [ids.get(text, 0) for text in texts]})


def add_starts(hex_map: HexMap, starts: Sequence[tuple[str, int, Cells]]) -> None:
    """A spawn for each name, team and cell."""
    check_entity_count(len(starts))
    spawn = Entity(type="spawn")
    entities = [
        replace(
            spawn,
            name=as_name(name),
            position=tuple(np.append(hex_map.layout.to_world(cell), 0)),
            components=(("spawn", (("team", team),)),),
        )
        for name, team, cell in starts
    ]
    hex_map.entities = on_the_ground(hex_map, entities)


def add_names(hex_map: HexMap, names: Sequence[tuple[str, Cells, str]]) -> None:
    """A label for each text, cell and kind."""
    check_entity_count(len(names))
    add_labels(
        hex_map, [(as_name(text), cell, kind) for text, cell, kind in names if as_name(text)]
    )


def report(hex_map: HexMap, tool: str, left_out: Mapping[str, object]) -> None:
    """``left_out`` says of each thing whether the file has it."""
    inform(f"read {counted(len(hex_map), 'cell')} of a map from {tool}")
    if listed := [what for what, is_there in left_out.items() if is_there]:
        inform(f"left out: {'; '.join(listed)}")


def _meaning(
    hex_map: HexMap,
    parts: Iterable[str],
    legend: Legend,
    colors: Mapping[str, int],
    unknown: dict[str, None],
) -> Meaning:
    meaning: Meaning = {"elevation": LAND}
    strangers = []
    for part in filter(as_name, parts):
        known = legend.meaning(part)
        if known is None:
            strangers.append(part)
            continue
        if "terrain" in known:
            meaning.pop("color", None)
        meaning |= known
    if strangers:
        unknown |= dict.fromkeys(map(as_name, strangers))
        ground = str(meaning.get("terrain", ""))
        if ground in hex_map.palette:  # an unknown ornament leaves the ground as it looks
            meaning.setdefault("color", int(hex_map.palette.find(ground).color[1:], 16))
        if strangers[-1] in colors:
            meaning["color"] = colors[strangers[-1]]
        meaning["terrain"] = as_name(" ".join([ground, *strangers]))
    return meaning


def _add_terrains(hex_map: HexMap, meanings: list[Meaning]) -> None:
    """Also puts each terrain's id in place of its name and colour."""
    names = [str(meaning.get("terrain", "")) for meaning in meanings]
    palette = with_terrains(hex_map.palette, names)
    colors = {
        fold(n): int(m.pop("color")) for n, m in zip(names, meanings, strict=True) if "color" in m
    }
    recolored = (
        t.replace(color=format_color(colors[fold(t.name)])) if fold(t.name) in colors else t
        for t in palette
    )
    hex_map.palette = replace(palette, terrains=tuple(recolored))
    for name, meaning in zip(names, meanings, strict=True):
        if name:
            meaning["terrain"] = palette.find(name).id


def _raise_ranges(hex_map: HexMap, cells: Cells) -> None:
    """Mountains stand a step higher for each ring of mountains around them."""
    cells = cells[hex_map.read_built_in(cells, ["landform"])["landform"] == MOUNTAIN]
    for _ in range(_MOST_RINGS):
        cells = cells[(neighbour_rows(cells) >= 0).all(axis=1)]
        hex_map.set(cells, elevation=(hex_map.get(cells, "elevation") + 1).clip(max=MAX_ELEVATION))


def _link_roads(hex_map: HexMap, cells: Cells) -> None:
    cells = cells[(neighbour_rows(cells) >= 0).sum(axis=1) < _PAVED_ALL_ROUND]
    hex_map.set(cells, road=road_masks(cells))
