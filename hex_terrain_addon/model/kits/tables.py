"""Which tiles of a kit can show a piece, and in which poses. Worked out once for each piece."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..cells.landforms import LANDFORM_NAMES
from ..names import fold, words_of
from .features import FEATURE_WORDS, NO_FEATURE, WOODS, stand_ins
from .kit import EDGE_TAGS, Kit, Tile

# A pose is sixths of a turn counter-clockwise, plus 6 if the model's Y is flipped first.
POSES = 12
_HIGHEST_GROUND = 0.5  # in steps above the top of a tile that is no ramp


class Piece(NamedTuple):
    """What a cell needs. The edges are six-bit masks."""

    role: str = "land"
    road: int = 0
    river: int = 0
    coast: int = 0
    ramp: int = 0  # with a road or a river, only the edges that they climb through
    rise: int = 0  # 0 with no ramp, and where its edges climb by different heights

    def posed(self, pose: int, orientation: str = "pointy") -> "Piece":
        moved = [posed_edge(edge, pose, orientation) for edge in range(6)]
        masks = (sum(1 << moved[edge] for edge in edges_of(mask)) for mask in self[1:5])
        return Piece(self.role, *masks, self.rise)  # type: ignore[arg-type, call-arg]

    def __str__(self) -> str:
        lists = {tag: edges_of(getattr(self, tag)) for tag in EDGE_TAGS}
        parts = [f"a {tag} at {' '.join(map(str, on))}" for tag, on in lists.items() if on]
        climb = f" that climbs {self.rise} steps" if self.rise > 1 else ""
        return " and ".join(parts) + climb or "open water"


@dataclass(frozen=True)
class Fit:
    """The ways to show one piece."""

    options: NDArray[np.int64]  # tile * POSES + pose
    odds: NDArray[np.int64]  # running totals that end at 2 ** 32
    lacks: tuple[Piece | str, ...]  # what the kit should have had: pieces, or terrains
    overlay: "Fit | None" = None  # a road to lay on top


def edges_of(mask: int) -> list[int]:
    return [edge for edge in range(6) if mask >> edge & 1]


def posed_edge(edge: int, pose: int, orientation: str) -> int:
    """The direction that a tile's edge faces in a pose."""
    flipped = (orientation == "flat") - edge
    return ((flipped if pose >= 6 else edge) + pose) % 6


def piece_of(tile: Tile) -> Piece:
    if tile.role == "overlay":
        return Piece(tile.role, sum(1 << edge for edge in tile.road))
    if tile.role != "land":
        return Piece(tile.role)
    road, river, coast, ramp = (sum(1 << e for e in getattr(tile, tag)) for tag in EDGE_TAGS)
    ramp = ramp & (road | river) or ramp
    return Piece("land", road, river, coast, ramp, tile.rise if ramp else 0)


class Tables:
    """One kit's look-ups."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._fits: dict[tuple[Piece, str], Fit] = {}
        self._landform_fits: dict[tuple[int, str], Fit | None] = {}
        self._feature_fits: dict[tuple[int, Piece, str], Fit | None] = {}
        # By piece, then tile. In the order of names, so that the tiles' own order changes nothing.
        self._poses: dict[Piece, dict[int, list[int]]] = {}
        for _, number in sorted(kit.numbers.items()):
            if kit.tiles[number].weight:
                piece = piece_of(kit.tiles[number])
                for pose in range(POSES if kit.mirror else 6):
                    shown = self._poses.setdefault(piece.posed(pose, kit.orientation), {})
                    shown.setdefault(number, []).append(pose)
        self.has_water = Piece("water") in self._poses
        self._has_coasts = any(piece.coast for piece in self._poses)
        self._has_falls = any(piece.ramp & piece.river for piece in self._poses)
        # (T,) and (T * POSES, 7), in steps. Corner d of a row is the cell's, not the model's.
        self.depths = np.array([tile.depth for tile in kit.tiles]) / kit.step
        stacked = [tile.weight > 0 and tile.role != "overlay" for tile in kit.tiles]
        self.usual_depth = float(np.median(self.depths[stacked]))
        self.tops = np.array([tile.heights[6] for tile in kit.tiles]) / kit.step
        self.heights = np.concatenate([_posed_heights(kit, tile) for tile in kit.tiles])
        self.is_water = np.array([tile.role == "water" for tile in kit.tiles])
        self.is_feature = np.array([tile.decorated and not tile.weight for tile in kit.tiles])
        self.has_overlays = any(piece.role == "overlay" for piece in self._poses)
        self.has_features = bool(self.is_feature.any())
        self.has_coast = np.array([bool(tile.coast) for tile in kit.tiles])
        self.has_river = np.array([bool(tile.river) for tile in kit.tiles])

    def fit(self, piece: Piece, terrain: str) -> Fit:
        if (piece, terrain) not in self._fits:
            self._fits[piece, terrain] = self._fit(piece, terrain)
        return self._fits[piece, terrain]

    def landform_fit(self, landform: int, terrain: str) -> Fit | None:
        """The plain tiles that are named for a landform, whatever their weights."""
        if (landform, terrain) not in self._landform_fits:
            word, poses = LANDFORM_NAMES[landform].removesuffix("s"), [*range(6)]
            named = {
                number: poses
                for name, number in sorted(self._kit.numbers.items())
                if word in words_of(name) and piece_of(self._kit.tiles[number]) == Piece()
            }
            options = [
                n * POSES + p for n in self._of_terrain(named, terrain) or named for p in poses
            ]
            odds = (np.arange(1, len(options) + 1, dtype=np.int64) << 32) // max(len(options), 1)
            self._landform_fits[landform, terrain] = (
                Fit(np.array(options), odds, ()) if named else None
            )
        return self._landform_fits[landform, terrain]

    def feature_fit(self, feature: int, piece: Piece, terrain: str) -> Fit | None:
        """The decorated tiles of weight 0 that are named for woods, fields or houses."""
        key = feature, piece, terrain
        if key not in self._feature_fits:
            is_wooded = bool(words_of(terrain) & FEATURE_WORDS[WOODS])
            words = FEATURE_WORDS.get(feature or (WOODS if is_wooded else 0), set())
            named = {
                number: [*range(6)]
                for name, number in sorted(self._kit.numbers.items())
                if self.is_feature[number] and words & words_of(name)
                if piece_of(self._kit.tiles[number]) == Piece()
            }
            ground = self._ground_for(terrain)
            tiles = self._of_terrain(named, terrain) or self._of_terrain(named, ground)
            is_plain = self._expected(piece, ground) == Piece()
            self._feature_fits[key] = self._weighed(tiles) if tiles and is_plain else None
        return self._feature_fits[key]

    def _ground_for(self, terrain: str) -> str:
        """The terrain itself, or another that the kit has a plain tile for."""
        plain = self._poses.get(Piece())
        if not plain:
            return terrain
        first = self._kit.tiles[next(iter(plain))].terrain
        similar = stand_ins(terrain) if self._kit.stand_ins else []
        return next(t for t in (terrain, *similar, first) if self._of_terrain(plain, t))

    def _fit(self, piece: Piece, terrain: str, bare: bool = False) -> Fit:
        """``bare`` prefers tiles with nothing on them."""
        overlays = self._poses.get(Piece("overlay", piece.road))
        if overlays and Piece(road=piece.road, river=piece.river) not in self._poses:
            under = self._fit(Piece(river=piece.river), terrain, bare=True)
            return replace(under, overlay=self._weighed(overlays))
        lacks: list[Piece | str] = []
        is_own_filler = piece.role == "filler" and piece in self._poses
        follows_ground = piece.role == "filler" and not is_own_filler and self._kit.stand_ins
        if (piece.role == "land" or follows_ground) and self._ground_for(terrain) != terrain:
            is_shown = self.has_features and self.feature_fit(NO_FEATURE, Piece(), terrain)
            lacks += [terrain] * (piece.role == "land" and not is_shown)
            terrain = self._ground_for(terrain)
        wanted = self._expected(piece, terrain)
        level, inland = wanted._replace(ramp=0, rise=0), wanted._replace(coast=0)
        nearest = [wanted, inland, level, level._replace(coast=0), Piece(river=wanted.river)]
        nearest.insert(4 + bool(wanted.river), Piece(road=wanted.road))
        any_land = next(other for other in self._poses if other.role == "land")
        shown = next(other for other in [*nearest, Piece(), any_land] if other in self._poses)
        if shown != wanted and piece.role != "filler":
            lacks.append(wanted if wanted != Piece() else terrain)
        tiles = self._of_terrain(self._poses[shown], terrain) or self._poses[shown]
        if bare or (piece.role == "filler" and not is_own_filler):
            tiles = self._bare(tiles) or self._bare(self._poses[shown]) or tiles
        return replace(self._weighed(tiles), lacks=tuple(lacks))

    def _bare(self, tiles: dict[int, list[int]]) -> dict[int, list[int]]:
        return {n: poses for n, poses in tiles.items() if not self._kit.tiles[n].decorated}

    def _weighed(self, tiles: dict[int, list[int]]) -> Fit:
        upright = {n: kept for n, poses in tiles.items() if (kept := [p for p in poses if p < 6])}
        options, weights = [], []
        for number, poses in (upright or tiles).items():
            options += [number * POSES + pose for pose in poses]
            weights += [self._kit.tiles[number].weight / len(poses) or 1] * len(poses)
        totals = np.cumsum(weights)
        odds = np.rint(totals / totals[-1] * 2**32).astype(np.int64)
        return Fit(np.array(options), odds, ())

    def _expected(self, piece: Piece, terrain: str) -> Piece:
        """Only a road must have its ramp. And a kit with no coasts at all does not lack one."""
        piece = piece if self._has_coasts else piece._replace(coast=0)
        needs_ramp = piece.ramp & (piece.road | piece.river * self._has_falls)
        if needs_ramp or self._of_terrain(self._poses.get(piece, {}), terrain):
            return piece
        return piece._replace(ramp=0, rise=0)

    def _of_terrain(self, tiles: dict[int, list[int]], terrain: str) -> dict[int, list[int]]:
        """Those made for this terrain, or else those for any."""
        for name in (fold(terrain), ""):
            if found := {n: tiles[n] for n in tiles if fold(self._kit.tiles[n].terrain) == name}:
                return found
        return {}


@lru_cache(maxsize=8)
def tables_of(kit: Kit) -> Tables:
    return Tables(kit)


def _posed_heights(kit: Kit, tile: Tile) -> NDArray[np.float64]:
    heights = np.array(tile.heights) / kit.step
    if not tile.ramp:
        heights[heights > _HIGHEST_GROUND] = 0  # a roof or a tree, not the ground
    posed = np.full((POSES, 7), heights[6])
    for pose in range(POSES):
        for corner in range(6):  # it follows its edge, or in a mirror precedes it
            posed[pose, (posed_edge(corner, pose, kit.orientation) - pose // 6) % 6] = heights[
                corner
            ]
    return posed
