"""What covers the ground at each vertex: a terrain, or sand, scree, rock, snow or lava over it."""

import numpy as np
from numpy.typing import NDArray

from ...model.cells.layers import NO_COLOR
from ...model.colors import to_linear
from ...model.grid.indexing import first_equal, gather, scatter
from ...model.landscape.blending import Floats, fraction, mix, ramp, smooth, total
from ...model.landscape.patch import Indices
from ...model.landscape.shares import Shares
from ..core.parts import linear
from ..water.tints import CALM_MURK, SHARES
from .cutting import zero_crossing
from .sheet import Sheet
from .shoreline import tints_at

# Each lies over those before it.
TERRAIN, SAND, SCREE, ROCK, SNOW, LAVA = range(6)

_SOFTNESS = 0.3  # how much of the neighbouring terrains' colours a terrain takes near its border
_LEE = np.array([-0.1, -0.3, -0.36], np.float32)[:, None]
_SUNLIT = np.array([0.3, 0.14, 0.02], np.float32)[:, None]  # how mottling shifts a colour
_LUSH = np.array([1, 0.45, 0.6], np.float32)[:, None]  # what a river takes from its banks
# By kind: how far crests are lightened, and hollows darkened.
_ON_CRESTS = np.array([0.15, 0.15, 0.15, 0.9, 0.15, 0.15], np.float32)
_IN_HOLLOWS = np.array([0.85, 0.85, 0.85, 0.85, 0.25, 0.85], np.float32)
_MUD = "#6b6540"
_MESA_ROCK, _BASALT, _LAVA = "#c47a4e", "#4d4547", "#ff6a1a"


class Cover:
    """For the V vertices of a sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, patch, hex_map = sheet, sheet.patch, sheet.batch.hex_map
        self.terrains, painted = hex_map.read(patch.cells, ["terrain", "color"]).values()
        self.is_painted = painted != NO_COLOR
        packed = np.where(self.is_painted, painted, hex_map.palette.colors_by_id[self.terrains])
        self._cell_colors = np.ascontiguousarray(to_linear(packed).T[:3])
        paints = self.terrains.astype(np.int64) << 24 | packed
        ranks = np.unique(paints, return_inverse=True)[1].astype(np.int32)
        self.shares = self._on_own_side()
        self.cells, lead = self._leading_cells(paints, ranks)  # (V,) whose terrain each is in
        self._masks = np.array([lead, *self._overlays()])  # (K, V), positive where each covers
        kinds = np.arange(len(self._masks), dtype=np.int8)[:, None]
        self.kinds: NDArray[np.int8] = ((self._masks > 0) * kinds).max(axis=0)
        raised = sheet.samples.raised
        self._paints = gather(ranks, self.cells)
        self._lee = np.minimum(raised.lee, raised.dunes - 0.3)
        overlaid = self.kinds.astype(np.int32) * 2 * len(ranks)  # above the label of any paint
        self.labels = np.maximum(overlaid, 2 * self._paints + (self._lee > 0))

    def crossing(self, high: Indices, low: Indices) -> Floats:
        kinds = gather(self.kinds, high)
        is_dune = (kinds == TERRAIN) & (gather(self._paints, high) == gather(self._paints, low))
        masks, starts = self._masks.ravel(), kinds.astype(np.intp) * len(self.kinds)
        ends = (
            np.where(is_dune, gather(self._lee, at), gather(masks, starts + at))
            for at in (high, low)
        )
        return zero_crossing(*ends)

    def colors(self) -> Floats:
        """(3, V), before ``darkness``."""
        sheet, settings = self._sheet, self._sheet.settings
        samples, textures = sheet.samples, sheet.samples.textures
        blend = total(
            (gather(self._cell_colors, self.shares.cells) * self.shares.weights).swapaxes(0, 1)
        )
        colors = mix(gather(self._cell_colors, self.cells), blend, np.float32(_SOFTNESS))
        # Higher ground is paler, so that even one step of slope shows.
        above = (samples.ground - samples.plain) * 3 + textures.swell * 0.35
        tone = textures.drift * 0.55 + textures.mottle * 0.8 + textures.grain * 0.45 + above
        tone = np.clip(tone - 7 * (1 - sheet.normals[2]).clip(0, 0.12), -1.3, 1.3)
        shift = _SUNLIT * tone
        if samples.raised.dunes.any():
            shift = mix(shift, _LEE * (self._lee > 0), samples.raised.dunes)
        colors *= 1 + shift * np.where(shift > 0, 1.25 * (1 - colors), 1.2 - colors)
        if river := samples.river:
            lush = (1 - smooth(river.gaps, 0.05, 0.5)) * np.float32(0.3)
            bank = ramp(river.gaps, 0.075, -0.01) * np.float32(0.75)
            beside = gather(colors, river.points) * (1 - lush * _LUSH)
            gravel = _rgb(settings.sand_color) * np.float32(0.7)
            scatter(colors, river.points, mix(beside, gravel, bank))

        if len(on := np.flatnonzero(self.kinds == SAND)):
            wet = ramp(samples.shore[on], 0.07, -0.02) * 0.22
            scatter(colors, on, self._beach(on) * (1 + 0.05 * textures.grain[on] - wet))
        if len(on := np.flatnonzero((self.kinds == SCREE) | (self.kinds == ROCK))):
            scatter(colors, on, self._stone(on, gather(colors, on)))
        if len(on := np.flatnonzero(self.kinds == SNOW)):
            scatter(colors, on, _rgb(settings.snow_color))
        if len(on := np.flatnonzero(self.kinds == LAVA)):
            glow = 1 + np.array([[0], [1.2], [1]]) * textures.grain[on].clip(-0.5)
            scatter(colors, on, _rgb(_LAVA) * glow)
        return colors

    def darkness(self) -> Floats:
        """(V,): positive in hollows, and negative on crests."""
        hollow = np.clip(self._sheet.hollowness, -0.7, 0.9)
        kinds = self.kinds.astype(np.intp)
        on_crests, in_hollows = gather(_ON_CRESTS, kinds), gather(_IN_HOLLOWS, kinds)
        in_hollows *= 1 - 0.7 * self._sheet.samples.raised.dunes
        return hollow * np.where(hollow > 0, in_hollows, on_crests)

    def _beach(self, on: Indices) -> Floats:
        """Sand, but mud by murky water, snow by ice and basalt by lava."""
        sheet, settings = self._sheet, self._sheet.settings
        beach = _rgb(settings.sand_color)
        if sheet.batch.hex_map.palette.tinting:
            murk, ice, lava = tints_at(sheet, on)[SHARES]
            shares = ramp(murk, CALM_MURK, 0.9), ramp(ice, 0, 0.6), ramp(lava, 0, 0.6)
            for color, share in zip((_MUD, settings.snow_color, _BASALT), shares, strict=True):
                beach = mix(beach, _rgb(color), share)
        return beach

    def _stone(self, on: Indices, terrain: Floats) -> Floats:
        sheet, settings = self._sheet, self._sheet.settings
        samples, raised = sheet.samples, sheet.samples.raised
        grain, mottle = samples.textures.grain[on], samples.textures.mottle[on]
        stone = mix(terrain, _rgb(settings.cliff_color), np.float32(settings.cliff_tint**0.5))
        stone = mix(stone, _rgb(_MESA_ROCK), ramp(raised.mesa[on], 0, 0.08))
        stone = mix(stone, _rgb(_BASALT), smooth(raised.volcano[on], 0.05, 0.6))
        beds = fraction(samples.ground[on] * 4.5 + mottle * 0.25)
        strata = (np.abs(beds - 0.5) * 4 - 1) * (0.08 + 0.2 * ramp(raised.mesa[on], 0, 0.1))
        stone *= 1 + strata + 0.2 * grain - 0.9 * ramp(1 - sheet.normals[2][on], 0.3, 1.3)
        scree = mix(stone * np.float32(1.25), terrain, np.float32(0.3))
        return np.where(self.kinds[on] == SCREE, scree, stone)

    def _on_own_side(self) -> Shares:
        """The shares without the sea bed's on land, and without the land's under water."""
        samples, patch = self._sheet.samples, self._sheet.patch
        cells, weights = samples.shares.cells, samples.shares.weights
        weights = weights * (gather(patch.wet, cells) == (samples.shore <= 0))
        return Shares(cells, weights / np.maximum(total(weights), np.float32(1e-12)))

    def _leading_cells(self, paints: NDArray[np.int64], ranks: NDArray) -> tuple[Indices, Floats]:
        """A cell of the paint that has the greatest share, and its lead over the next paint.

        ``ranks`` (W,) number the cells' ``paints``.
        """
        cells, weights = self.shares.cells, self.shares.weights
        kinds = gather(ranks, cells)
        leaders, lead = cells[0].copy(), np.ones(cells.shape[1], np.float32)
        on = np.flatnonzero((kinds[1:] != kinds[0]).any(axis=0))
        cells, kinds = gather(cells, on), gather(kinds, on)
        weights = gather(weights, on)
        # Each paint answers to the noise in its own way, which frays the borders.
        textures, bits = self._sheet.samples.textures, paints * 40503 >> 5
        for noise, shift in ((textures.mottle, 0), (textures.grain, 4)):
            leaning = gather(((bits >> shift & 15) / 7.5 - 1).astype(np.float32), cells)
            weights = weights * (1 + leaning * np.clip(gather(noise, on), -1, 1) * np.float32(0.3))
        sums = total((kinds[:, None] == kinds) * weights[:, None]) * (weights > 0)
        most = sums.max(axis=0)
        best = first_equal(sums, most) * len(on) + np.arange(len(on))
        leaders[on] = gather(cells.ravel(), best)
        lead[on] = most - (sums * (kinds != gather(kinds.ravel(), best))).max(axis=0)
        return leaders, lead

    def _overlays(self) -> list[Floats]:
        """The masks from ``SAND`` on. Only landforms have snow and lava."""
        sheet, settings = self._sheet, self._sheet.settings
        samples, raised, textures = sheet.samples, sheet.samples.raised, sheet.samples.textures
        steepness = 1 - sheet.normals[2]

        above_water = samples.ground - samples.still_water
        beach = np.clip(0.15 + 0.09 * textures.swell + 0.025 * textures.grain, 0.05, 0.26)
        sand = np.minimum(beach - samples.shore, (0.085 - above_water) * 3)

        sheer = np.minimum(samples.cliff, steepness - 0.16)
        if not sheet.field.has_landforms:
            bare = np.maximum(steepness - 0.36 + textures.grain * 0.035, sheer)
            return [sand, bare - 0.04, bare]

        hollow, high = (
            sheet.hollowness.clip(-0.6, 0.6),
            raised.mountain / np.float32(settings.relief),
        )
        bare = steepness - 0.36 + smooth(high, 0.1, 0.75) * 0.5 - hollow * ramp(high, 0, 0.3) * 0.45
        bare += textures.grain * 0.035 + ramp(raised.volcano, 0.08, 0.4) * 0.6
        bare = np.maximum(bare, sheer)
        is_stony = np.maximum(ramp(high, 0.05, 0.25), ramp(raised.volcano, 0.02, 0.15))
        is_stony = np.maximum(is_stony, ramp(raised.mesa, 0, 0.1) * (raised.mesa < 0.8))
        scree = bare + is_stony * (0.24 + hollow * 0.7) - 0.04

        altitude = raised.mountain + np.clip(samples.plain, 0, 2) * 0.1 * ramp(high, 0, 0.4)
        snow = (
            altitude - np.float32(settings.snow_line * 0.6) + hollow * 0.6 + textures.mottle * 0.1
        )
        snow -= ramp(steepness, 0.42, 0.7) * 0.3
        snow = np.minimum(snow, high - 0.3)
        return [sand, scree, bare, snow, raised.crater]


def _rgb(color: str) -> Floats:
    return linear(color)[:3, None]
