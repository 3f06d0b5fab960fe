r"""Measures models as hex tiles, and guesses their tags: what by their names, where by their shape.

  . . .       Each model is probed from above: three times just inside each edge, near each
 *     *      corner, and at its centre. A road or a river shows as an edge whose middle is
.   *   .     higher or lower than its flanks, or of another material.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import HexTerrainError
from ..grid.hexes import DIRECTIONS
from ..grid.layout import AXIAL_CORNERS, ORIENTATIONS, SQRT3, Layout
from ..names import words_of
from .features import SPECIAL_WORDS
from .kit import Kit, Tile

_WORDS = {
    "road": {"road", "path", "street", "track", "trail"},
    "river": {"river", "stream", "canal", "creek"},
    "coast": {"coast", "shore", "beach"},
    "ramp": {"ramp", "slope", "sloped", "stair", "incline"},
    "water": {"water", "sea", "ocean", "lake"},
    "filler": {"bottom", "filler", "underside"},
}
_CROSSINGS = {"crossing", "bridge", "ford"}
_EDGE_REACH, _FLANK, _CORNER_REACH = 0.96, 0.86, 0.85
_NOTICEABLE = 0.012  # a difference in height, in tile sizes
_DECORATION = 0.08  # what rises so far above the ground, in tile sizes, stands on it
_THICKEST_OVERLAY = 0.15  # in tile sizes
_RARE = 0.04  # the weight of water with an island or rocks in it
_OTHER_NAMES = {"dirt": "mud", "rock": "stone", "desert": "sand"}  # of the usual terrains
# The probes in axial coordinates: (6 * 3) on the edges, then six corners and the centre.
_ALONG = (AXIAL_CORNERS - DIRECTIONS / 2)[:, None] * np.array([-_FLANK, 0, _FLANK])[:, None]
_ON_EDGES = (DIRECTIONS[:, None] / 2 + _ALONG).reshape(-1, 2) * _EDGE_REACH
_PROBES = np.concatenate([_ON_EDGES, AXIAL_CORNERS * _CORNER_REACH, [(0, 0)]])


@dataclass(frozen=True)
class Model:
    name: str
    vertices: NDArray  # (V, 3) from its origin
    probe: Callable[[float, float], tuple[float, int] | None]  # the height and material at x, y


@dataclass(frozen=True)
class _Probed:
    name: str
    kinds: set[str]  # keys of _WORDS
    heights: NDArray[np.float64]  # one for each of _PROBES
    materials: NDArray[np.int64]
    bottom: float
    peak: float


def guess_kit(models: Sequence[Model], terrains: Collection[str]) -> Kit:
    """The kit of those models that are hexagons of the commonest size about their origins."""
    layout = _layout_of(models)
    probed = [found for model in models if (found := _probed(model, layout))]
    land = [tile for tile in probed if not tile.kinds & {"water", "filler"}] or probed
    if not land:
        raise HexTerrainError("none of the models has a top that covers its hexagon")
    plain = [tile for tile in land if not tile.kinds] or land
    top = _commonest(np.concatenate([tile.heights[18:] for tile in plain]), layout.size)
    # Where a plain tile's edge lies, bevel and all.
    rim = np.median([tile.heights[:18].reshape(6, 3) for tile in plain], axis=(0, 1))
    climbs = [_edges(tile, rim).max() for tile in probed if "ramp" in tile.kinds]
    depth = top - float(np.median([tile.bottom for tile in land]))
    step = min(
        (climb for climb in climbs if climb > 0.05 * layout.size),
        default=np.clip(depth, 0.1 * layout.size, 0.5 * layout.size),
    )
    kit = Kit(orientation=layout.orientation, size=layout.size, top=top, step=_round(step, layout))
    tiles = _reweighed([_tile(tile, kit, rim, terrains) for tile in probed])
    others = (model for model in models if model.name not in {tile.name for tile in tiles})
    overlays = filter(None, (_overlay(model, kit) for model in others))
    # With one terrain there is no choice, and the map can stay in format 1.
    has_choice = len({tile.terrain for tile in tiles if tile.role == "land"} - {""}) > 1
    return kit.replace(tiles=[*tiles, *overlays], stand_ins=has_choice)


def is_named_road(name: str) -> bool:
    return bool(words_of(name) & _WORDS["road"])


def _overlay(model: Model, kit: Kit) -> Tile | None:
    """A thin road with no ground of its own, which reaches the middles of some edges."""
    if not is_named_road(model.name) or not len(model.vertices):
        return None
    is_thin = np.ptp(model.vertices[:, 2]) < _THICKEST_OVERLAY * kit.size
    if not is_thin or _reaches(model, kit.orientation).max() > 1.1 * kit.size * SQRT3 / 2:
        return None
    layout = Layout(kit.orientation, kit.size)
    middles = layout.to_world(DIRECTIONS / 2 * _EDGE_REACH).tolist()
    road = tuple(edge for edge, (x, y) in enumerate(middles) if model.probe(x, y))
    depth = _round(kit.top - model.vertices[:, 2].min(), layout)
    return Tile(model.name, role="overlay", road=road, depth=depth) if road else None


def _reweighed(tiles: list[Tile]) -> list[Tile]:
    """Where a kit has bare ground, its buildings, woods and mountains are not scattered about."""
    bare = {t.role for t in tiles if t.weight and not (t.decorated or t.road or t.river)}

    def weight(tile: Tile) -> float:
        if not tile.decorated or tile.role not in bare or tile.road or tile.river:
            return tile.weight
        if words_of(tile.name) & SPECIAL_WORDS:
            return 0
        return _RARE if tile.role == "water" else tile.weight

    return [tile.replace(weight=weight(tile)) for tile in tiles]


def _terrain_of(name: str, terrains: Collection[str]) -> str:
    words = words_of(name)
    for known in (words, {_OTHER_NAMES.get(word, word) for word in words}):
        if found := next((each for each in terrains if known >= words_of(each) != set()), ""):
            return found
    return ""


def _layout_of(models: Sequence[Model]) -> Layout:
    sizes: dict[str, list[float]] = {orientation: [] for orientation in ORIENTATIONS}
    for model in models:
        pointy, flat = (_reaches(model, orientation) for orientation in ORIENTATIONS)
        for orientation, edges, corners in (("pointy", pointy, flat), ("flat", flat, pointy)):
            if edges.max() < 1.03 * edges.min() and corners.min() > 1.07 * edges.max():
                sizes[orientation].append(float(np.median(edges)) * 2 / SQRT3)
    orientation = max(sizes, key=lambda name: len(sizes[name]))
    if not sizes[orientation]:
        raise HexTerrainError("none of the models is a hexagon with its origin on its axis, Z up")
    return Layout(orientation, sorted(sizes[orientation])[len(sizes[orientation]) // 2])


def _reaches(model: Model, orientation: str) -> NDArray[np.float64]:
    """(6,): how far the model reaches towards each edge."""
    normals = Layout(orientation, 1 / SQRT3).to_world(DIRECTIONS)
    return (model.vertices[:, :2] @ normals.T).max(axis=0, initial=0)


def _probed(model: Model, layout: Layout) -> _Probed | None:
    reaches = _reaches(model, layout.orientation) / (layout.size * SQRT3 / 2)
    if reaches.min() < 0.93 or reaches.max() > 1.3:
        return None
    hits = [model.probe(x, y) for x, y in layout.to_world(_PROBES).tolist()]
    if hits.count(None) > len(hits) // 3:
        return None
    bottom = float(model.vertices[:, 2].min())
    heights, materials = np.array([hit or (bottom, -1) for hit in hits]).T
    words = words_of(model.name)
    kinds = {kind for kind, names in _WORDS.items() if words & names}
    kinds -= {"water"} if kinds & {"road", "river", "coast"} else set()
    return _Probed(
        model.name,
        kinds,
        heights,
        materials.astype(np.int64),
        bottom,
        float(model.vertices[:, 2].max()),
    )


def _tile(probed: _Probed, kit: Kit, rim: NDArray, terrains: Collection[str]) -> Tile:
    layout, words = Layout(size=kit.size), words_of(probed.name)
    centre = probed.heights[-1]
    corners = centre + (probed.heights[18:24] - centre) / _CORNER_REACH
    ground = float(np.median(probed.heights[:24]))
    is_shaped = bool(probed.kinds - {"water"})  # its heights are those of a ramp or a bank
    decorated = not is_shaped and probed.peak > ground + _DECORATION * kit.size
    if decorated:  # only a hill is walked on
        ground = float(np.median(probed.heights[:18].reshape(6, 3) - rim)) + kit.top
        corners, centre = np.full(6, ground), centre if "hill" in words else ground
    tile = Tile(
        probed.name,
        role=next((role for role in ("filler", "water") if role in probed.kinds), "land"),
        terrain=_terrain_of(probed.name, terrains),
        decorated=decorated,
        depth=_round(kit.top - probed.bottom, layout),
        heights=tuple(_round(height - kit.top, layout) for height in (*corners, centre)),
    )
    if tile.role != "land":
        return tile
    tags = _edge_tags(probed, _edges(probed, rim), kit)
    # One that is named for what could not be found would otherwise pass for a plain tile.
    found = all(tags.get(kind) for kind in probed.kinds)
    return tile.replace(**tags, weight=float(found))


def _edge_tags(probed: _Probed, edges: NDArray, kit: Kit) -> dict[str, Any]:
    least, kinds = _NOTICEABLE * kit.size, probed.kinds
    flags: dict[str, NDArray] = {}
    dips = edges[:, ::2].mean(axis=1) - edges[:, 1]
    materials = probed.materials[:18].reshape(6, 3)
    crossed = (np.abs(dips) > least) | (materials[:, ::2] != materials[:, 1:2]).all(axis=1)
    if "river" in kinds:
        flags["river"] = crossed & (dips >= 0.7 * dips.max()) if dips.max() > least else crossed
        flags["road"] = crossed & ~flags["river"]
        is_through = (flags["road"][:3] & flags["road"][3:]).any()
        if not is_through and not words_of(probed.name) & (_WORDS["road"] | _CROSSINGS):
            flags["road"][:] = False  # a spring's rocks or a mouth's beach
    elif "road" in kinds:
        flags["road"] = crossed
    if "coast" in kinds and edges.min() < -least:
        flags["coast"] = (edges < 0.6 * edges.min()).all(axis=1)
    climbs = "ramp" in kinds and edges.max() > kit.step / 2
    if climbs:
        flags["ramp"] = edges[:, 1] > 0.8 * edges.max()
    rise = int(np.clip(round(edges.max() / kit.step), 1, 15)) if climbs else 1
    return {tag: np.flatnonzero(on).tolist() for tag, on in flags.items()} | {"rise": rise}


def _edges(probed: _Probed, rim: NDArray) -> NDArray[np.float64]:
    """(6, 3): how far above a plain tile's each edge is, at its flanks and its middle."""
    return probed.heights[:18].reshape(6, 3) - rim


def _commonest(heights: NDArray, size: float) -> float:
    rounded = (_round(height, Layout(size=size)) for height in heights)
    return Counter(rounded).most_common(1)[0][0]


def _round(length: float, layout: Layout) -> float:
    """To about a thousandth of a tile's size, which sheds the noise of float32."""
    return round(float(length), 3 - round(np.log10(layout.size))) + 0.0
