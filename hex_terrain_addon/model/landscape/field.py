"""The height of the ground and of the water at points of the lattice."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..cells.landforms import HILLS
from ..grid.indexing import gather
from .blending import Floats, length, mix, ramp, smooth, total
from .curves import Nearest, nearest
from .landforms import Landforms, Raised
from .lattice import HERE, NEAREST, NEIGHBOURS, SPOT_PLACES
from .patch import Indices, Patch
from .rivers import Rivers, water_height
from .roads import roads_of
from .shares import MAX_WARP, Shares, shares_at
from .textures import Textures, textures_at, warps_at

SWELL = 0.1  # the relief of open land, at the most rugged
INLAND = 1.0  # ``Samples.shore`` far from any still water

_RIVER_REACH, _ROAD_REACH = 0.72, 0.46
_CLIFF_WIDTH = 0.13  # in shares
_BEYOND_ANY_STEP = np.float32(1e6)
_BEACH = 0.2  # its width
_NEAR = np.vstack([np.full_like(NEAREST[:1], HERE), NEAREST])


@dataclass(frozen=True)
class Samples:
    """N points. Heights are in cell sizes."""

    near: Indices  # (4, N) the cell of each point, and its three nearest
    shares: Shares
    textures: Textures
    raised: Raised
    ground: Floats
    plain: Floats  # the ground without its landforms
    cliff: Floats  # positive on the face of one
    shore: Floats  # about the distance to still water, and negative in it
    still_water: Floats  # its height, where it is near
    river: Nearest | None
    road: Nearest | None


class Field:
    def __init__(self, patch: Patch) -> None:
        self.patch, self.settings = patch, patch.settings
        self.rivers = Rivers(patch)
        self.roads = roads_of(patch, self.rivers)
        is_crossed = self.rivers.across.any(axis=0)
        if patch.columns["road"].any():
            is_crossed = is_crossed | patch.surroundings.roads.any(axis=1)
        self._landforms = Landforms(patch, is_crossed)
        self.has_landforms = bool(patch.landforms.any())

    def sample(self, cells: Indices, spots: Indices) -> Samples:
        """At (N,) spots of cells that are in order. A spot on a border must be its owner's."""
        patch = self.patch
        near = patch.neighbour(cells, gather(_NEAR, spots))
        places, textures = gather(SPOT_PLACES, spots), textures_at(patch, near[:3], spots)
        river = nearest(patch, self.rivers.arms, cells, places, _RIVER_REACH)
        road = nearest(patch, self.roads and self.roads[0], cells, places, _ROAD_REACH)
        room = np.ones(len(spots), np.float32)  # how much of a landform rivers and roads leave
        if river:
            room[river.points] = smooth(river.gaps, 0.02, _RIVER_REACH)
        if road:
            room[road.points] *= mix(0.22, 1, smooth(road.gaps, 0.04, _ROAD_REACH))

        # Rivers and roads cross the cells' own borders, so coasts and cliffs must be there too.
        shares = shares_at(patch, cells, places + _warp(np.array(textures[:2]), room))
        plain, cliff = self._land(shares, textures)
        raised = self._landforms.at(near, spots, shares, textures)
        raised.heights *= room
        raised.mountain *= room
        raised.mesa *= room
        ground = plain + raised.heights
        shore, water = np.full_like(ground, INLAND), np.zeros_like(ground)
        if len(on := np.flatnonzero(gather(patch.wet, shares.cells).any(axis=0))):
            ground[on], shore[on], water[on], cliff[on] = self._coast(
                shares.at(on), plain[on], raised.heights[on], cliff[on], textures.crags[on]
            )
        if patch.landmarks.any():
            ground += self._levelling(near, spots, ground) * smooth(shore, 0.02, 0.22)
        if river:
            on = river.points
            ground[on] = _valley(ground[on], shore[on], river)
        return Samples(
            near, shares, textures, raised, ground, plain, cliff, shore, water, river, road
        )

    def open_shore(self, cells: Indices, spots: Indices) -> Floats:
        """``Samples.shore`` as it is with no river, road or crag, which is far less work."""
        near = self.patch.neighbour(cells, gather(_NEAR[:3], spots))
        warp = _warp(warps_at(self.patch, near, spots), np.ones(len(spots), np.float32))
        return self._shore(shares_at(self.patch, cells, gather(SPOT_PLACES, spots) + warp))

    def _shore(self, shares: Shares) -> Floats:
        return shares.of(self._wetness) * np.float32(-0.62)

    def _levelling(self, near: Indices, spots: Indices, ground: Floats) -> Floats:
        """(N,): what brings the ground round a landmark to one height. A hill keeps a flat top."""
        patch, rises = self.patch, np.zeros_like(ground)
        on = np.flatnonzero(gather(patch.landmarks, near).any(axis=0))
        near, spots = gather(near, on), spots[on]
        centres = gather(NEIGHBOURS, gather(_NEAR, spots))
        distances = length(gather(SPOT_PLACES, spots)[:, None] - centres)
        weights = (1 - smooth(distances, 0.62, 1.1)) * gather(patch.landmarks, near)
        levels = self._tops + (patch.landforms == HILLS) * np.float32(0.2 * self.settings.relief)
        rises[on] = total(weights * (gather(levels, near) - ground[on]))
        return rises

    @cached_property
    def _tops(self) -> Floats:
        """(W,). A fine height never takes a shore down to its water."""
        patch, settings = self.patch, self.settings
        elevation, fine = patch.columns["elevation"], patch.columns["fine_height"]
        if fine.any():
            same_level = patch.columns["water"].take(patch.around) == elevation
            is_shore = (patch.wet.take(patch.around) & same_level).any(axis=0)
            fine = np.where(is_shore, np.maximum(fine, np.float32(0.2 - settings.water_drop)), fine)
        return (elevation + fine) * np.float32(settings.step)

    def _land(self, shares: Shares, textures: Textures) -> tuple[Floats, Floats]:
        """A blend of the dry cells, in which those beyond a cliff have no say. And ``cliff``."""
        patch, settings = self.patch, self.settings
        weights = shares.weights * gather(patch.dry, shares.cells)
        weights /= np.maximum(total(weights), np.float32(1e-12))
        tops = gather(self._tops, shares.cells)
        heights = total(weights * tops)
        cliff = np.full_like(heights, -1)
        steps, ignored = gather(self._steps, shares.cells), (weights == 0) * _BEYOND_ANY_STEP
        rises = (steps - ignored).max(axis=0) - (steps + ignored).min(axis=0)
        if len(on := np.flatnonzero(rises >= settings.cliff_steps)):
            weights, tops, steps = (gather(part, on) for part in (weights, tops, steps))
            steps[weights == 0] = np.nan
            push = textures.crags[on] * np.float32(0.16 * settings.ruggedness)
            sheer, cliff[on] = _cliffs(weights, tops, steps, settings.cliff_steps, push)
            # Rubble lies at the foot, and the top is rounded a little.
            rubble = gather(heights, on) - sheer
            heights[on] = sheer + np.maximum(rubble * 0.4, rubble * 0.08)
        size = min(SWELL, 0.5 * settings.step) * (0.5 + 0.5 * settings.ruggedness)
        swell = np.clip(textures.swell, -1, 1) + 0.5  # its dips are shallow, and so stay dry
        return heights + (swell * swell * 0.5 - 0.12) * np.float32(size), cliff

    @cached_property
    def _steps(self) -> Floats:
        return self.patch.columns["elevation"].astype(np.float32)

    @cached_property
    def _wetness(self) -> Floats:
        """(W,): positive in water. A cape or a cove counts for less, which rounds it off."""
        patch = self.patch
        others = np.where(patch.wet, patch.count_around(patch.dry), patch.count_around(patch.wet))
        return np.where(patch.wet, 1, -1).astype(np.float32) * (1 - others.astype(np.float32) / 11)

    def _coast(
        self, shares: Shares, plain: Floats, raised: Floats, cliff: Floats, crags: Floats
    ) -> tuple[Floats, Floats, Floats, Floats]:
        """Ground, shore, water and cliff. The shoreline is the same whatever the heights are."""
        patch, settings = self.patch, self.settings
        shore = self._shore(shares)
        is_wet = gather(patch.wet, shares.cells)
        wet = shares.weights * is_wet
        sharp = wet / np.maximum(wet.max(axis=0), np.float32(1e-12))
        sharp = smooth(sharp, 0.55, 1) + np.float32(1e-12) * is_wet
        surfaces = gather(water_height(patch, patch.columns["water"] * patch.wet), shares.cells)
        # Measured from the highest, so that one level comes out exactly level.
        highest = np.where(sharp > 0, surfaces, np.float32("-inf")).max(axis=0)
        water = highest + total(sharp * (surfaces - highest)) / total(sharp)
        depths = np.maximum(surfaces - gather(self._tops, shares.cells), 0.4 * settings.step)
        depth = total(wet * depths) / np.maximum(total(wet), np.float32(1e-12))

        above = plain - water
        steps = np.float32(1 / settings.step) * above + np.float32(settings.water_drop)
        sheer = smooth(steps, settings.cliff_steps - 0.3, settings.cliff_steps + 0.1)
        shore += (
            crags
            * sheer
            * np.float32(0.07 * settings.ruggedness)
            * (1 - ramp(np.abs(shore), 0.1, 0.3))
        )
        wet_share = total(wet)
        inland = np.maximum(smooth(shore, 0.4 * _BEACH, 0.62), 1 - ramp(wet_share, 0, 0.1))
        rise = mix(inland, np.maximum(ramp(shore, 0, 0.14), inland), sheer)
        berm = ramp(shore, 0, _BEACH) * np.float32(min(0.04, 0.25 * settings.step))
        land = mix(berm, above, rise) + raised * np.maximum(smooth(shore, 0, 0.4), inland)
        shelf = np.maximum(ramp(shore, 0, -0.62), ramp(wet_share, 0.9, 1))
        bed = depth * mix(shelf * shelf, shelf, np.float32(0.4))
        face = np.minimum((0.16 - shore) * 1.5, np.minimum(sheer - 0.6, shore + 0.1))
        return water + np.where(shore > 0, land, -bed), shore, water, np.maximum(cliff, face)


def _warp(noise: Floats, room: Floats) -> Floats:
    """(2, N): how far each point is moved."""
    return noise * (np.sqrt(room) * MAX_WARP / np.sqrt(0.2 + total(noise * noise)))


def _cliffs(
    weights: Floats, tops: Floats, steps: Floats, cliff_steps: int, push: Floats
) -> tuple[Floats, Floats]:
    """Heights and ``Samples.cliff``, from four cells. ``push`` moves a cliff outwards.

    A cell has no say where those a cliff above it outweigh those that are no higher than it, and
    likewise downwards.
    """
    rises, kept = steps[:, None] - steps, weights.copy()  # (4 others, 4 cells, N)
    face = np.full_like(push, -1)
    above, below = (rises >= cliff_steps, rises <= 0), (rises <= -cliff_steps, rises >= 0)
    for way, (is_beyond, is_level) in ((1, above), (-1, below)):
        beyond = total(is_beyond * weights[:, None])
        lead = total(is_level * weights[:, None]) - beyond - push * way
        holds = ramp(lead, -_CLIFF_WIDTH, _CLIFF_WIDTH)
        kept *= mix(1, holds, ramp(beyond, 0, 0.1))
        is_cliff = np.minimum(beyond, weights) * 2 - 0.2
        face = np.maximum(face, np.minimum(1.5 * _CLIFF_WIDTH - np.abs(lead), is_cliff).max(axis=0))
    kept += weights * np.float32(1e-6)
    return total(kept * tops) / total(kept), face


def _valley(ground: Floats, shore: Floats, river: Nearest) -> Floats:
    """The ground beside a river: a bed, banks that rise from the water, and a way back up."""
    section = river.heights + np.clip(river.gaps * np.float32(0.55), -0.07, 0.075)
    near = 1 - smooth(river.gaps, 0.1, 0.42)
    # It may raise the land to hold the water, but not the bed of a sea.
    near *= np.where(section > ground, smooth(shore, 0, 0.12), np.float32(1))
    return mix(ground, section, near)
