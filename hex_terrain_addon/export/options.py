"""The choices of a build. Command-line flags and operator properties are made from these."""

from dataclasses import asdict, dataclass, replace

from ..model.errors import HexTerrainError
from ..model.fields import Checked, setting
from ..model.last_build import SavedOption
from ..model.settings import Settings
from .presets import PRESETS, Space
from .report import parse_budget

SIDES = {"south": 0, "east": 90, "north": 180, "west": 270}  # degrees, counter-clockwise
_, _LARGEST_CHUNK = Settings.specs()["chunk_size"].limits or (0, 0)
_FEWEST_VERTICES = 64
_LEAN_PROP_DISTANCE = 150.0  # a tree is then about two pixels high
VIEWS_FROM_ABOVE = ("top", "height", "weights")


@dataclass(frozen=True, kw_only=True)
class BuildOptions(Checked):
    """Each option's ``group`` says which file types use it: see ``build.TARGETS``."""

    preset: str = setting(
        "none",
        "The engine whose axes, units, names and materials to use",
        choices=tuple(PRESETS),
        group="engine",
    )
    lean: bool = setting(
        False,
        "The same look from far fewer triangles, bytes and draw calls. Mobile always is",
        group="engine",
    )
    compress: bool = setting(
        False,
        "Compress a lean glTF with Draco, which its loader must be able to decode",
        group="engine",
    )
    budget: str = setting(
        "",
        "Fail a build that passes any of these limits, as in "
        "size=5MB,triangles=300k,draw_calls=150,texture_memory=32MB",
        group="engine",
    )
    unit_scale: float = setting(
        1.0,
        "Metres in one of the map's units. 0 follows the scene's Unit Scale",
        (0, 100_000),
        (0, 100),
        group="engine",
    )
    chunk_size: int = setting(
        0,
        "Cells along a side of each chunk. 0 keeps the map's own",
        (0, _LARGEST_CHUNK),
        group="chunks",
    )
    region: str = setting(
        "", "Build only these chunks: I,J or I0,J0:I1,J1, ends included", group="chunks"
    )
    collider: bool = setting(
        False, "Add light meshes to collide with: the ground, crossings and walls", group="engine"
    )
    navmesh: bool = setting(
        False, "Add the walkable ground as a light mesh, for an engine's paths", group="navmesh"
    )
    lods: int = setting(
        0,
        "Levels of detail below the full one, each with half the triangles",
        (0, 7),
        (0, 3),
        label="LODs",
        group="engine",
    )
    only_lod: int = setting(
        0,
        "Write this level of detail alone, in the place of the full one",
        (0, 7),
        (0, 3),
        label="Only LOD",
        group="engine",
    )
    max_vertices: int = setting(
        0,
        "Cut any mesh that has more. 65535 fits 16-bit indices, and 0 is no limit",
        (0, 2**31 - 1),
        (0, 65_535),
        group="engine",
    )
    colors: str = setting(
        "auto",
        "Vertex colours, a texture of them, or every material baked. "
        "Auto is what the engine's stock material shows, and bakes only what it must",
        choices=("auto", "vertex", "texture", "baked"),
        group="engine",
    )
    bake_detail: int = setting(
        32, "About how many baked pixels span one cell size", (1, 1024), (8, 128), group="engine"
    )
    occlusion: bool = setting(
        False, "Darken the colours where relief and props hide the sky", group="engine"
    )
    lightmap_uvs: bool = setting(
        False, "Add a second UV set with no overlaps", label="Lightmap UVs", group="engine"
    )
    props: str = setting(
        "auto",
        "Props and tiles as nodes that share meshes, GPU instances (glTF only), "
        "merged into a mesh for each chunk, or only a list in the data. "
        "Auto is nodes, or in a lean build what the engine draws fastest",
        choices=("nodes", "instanced", "merged", "list", "auto"),
        group="engine",
    )
    prop_distance: float = setting(
        0.0,
        "The distance, in cell sizes, that props are marked to vanish at. "
        f"0 marks none, or in a lean build stands for {_LEAN_PROP_DISTANCE:g}",
        (0, 100_000),
        (0, 500),
        group="engine",
    )
    data: bool = setting(
        False,
        "Write cells, entities and placements beside the geometry. A preset always does",
        group="engine",
    )
    per_chunk: bool = setting(
        False,
        "Write a folder with a file for each chunk and a manifest. "
        "A second build rewrites only what changed",
        group="per_chunk",
    )
    file_names: str = setting(
        "auto",
        "Stable names, which an engine's scenes can refer to, or names that change with the "
        "content, which browsers can cache. Auto is stable for Unity, Godot and Unreal",
        choices=("auto", "stable", "hashed"),
        group="per_chunk",
    )
    jobs: int = setting(
        1, "Processes that share a per-chunk build. 0 uses every core", (0, 256), group="per_chunk"
    )
    view: str = setting(
        "whole",
        "The whole map on a backdrop, a hero view with sea to the horizon, "
        "a close-up of a cell, or a tilt-shift diorama. "
        "From straight above: a minimap, a 16-bit heightmap, or the terrains' weights",
        choices=("whole", "hero", "close_up", "diorama", *VIEWS_FROM_ABOVE),
        group="camera",
    )
    time: str = setting(
        "auto",
        "Time of day. Auto is noon, or for the whole map a light that keeps the palette's colours",
        choices=("auto", "morning", "noon", "evening", "night"),
        group="camera",
    )
    focus: str = setting(
        "",
        "The cell Q,R that a close-up or a diorama looks at. Empty is the one with most to see",
        group="camera",
    )
    width: int = setting(
        1280,
        "Width of the picture in pixels. Its height follows from the map's shape",
        (16, 8192),
        (320, 3840),
        group="camera",
    )
    tilt: float = setting(
        50.0, "Degrees by which the camera leans from straight down", (0, 80), group="camera"
    )
    side: str = setting(
        "auto",
        "Where the camera stands. Auto is the south, unless the map slopes away from there",
        choices=("auto", *SIDES),
        group="camera",
    )
    turn: float = setting(
        20.0,
        "Degrees by which the camera circles the map, counter-clockwise from its side",
        (-360, 360),
        (-180, 180),
        group="camera",
    )
    samples: int = setting(
        6,
        "Light samples for each pixel. More are cleaner and slower",
        (1, 4096),
        (4, 128),
        group="camera",
    )
    borders: str = setting(
        "", "A choice layer whose areas get borders. Empty keeps the map's own", group="borders"
    )
    border_tint: float = setting(
        0.0,
        "How strongly each area takes its border's colour. 0 keeps the map's own",
        (0, 1),
        subtype="factor",
        group="borders",
    )
    labels: bool = setting(True, "Write the map's labels on a picture or a print", group="labels")
    title: str = setting("", "A heading over a printed map", group="print")
    hex_size: str = setting(
        "12mm", "Printed width of a hex from side to side, in mm, cm or in", group="print"
    )
    paper: str = setting("a4", "Size of a PDF's pages", choices=("a4", "letter"), group="print")
    hex_numbers: bool = setting(True, "Print its column and row in each hex", group="print")
    hide: str = setting(
        "", "Leave blank the cells that have a value in this layer, for the players", group="print"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        parse_budget(self.budget)
        if self.only_lod and self.lods:
            raise HexTerrainError("only_lod writes one level and lods several: give one of them")
        if 0 < self.max_vertices < _FEWEST_VERTICES:
            raise HexTerrainError(f"max_vertices must be 0, or at least {_FEWEST_VERTICES}")

    @classmethod
    def from_saved(cls, saved: tuple[SavedOption, ...]) -> "BuildOptions":
        return cls.from_dict({option.name: option.value for option in saved})

    def to_saved(self) -> tuple[SavedOption, ...]:
        specs = self.specs()
        changed = {n: value for n, value in asdict(self).items() if value != specs[n].default}
        return tuple(SavedOption(name, value) for name, value in changed.items())

    def settled(self, suffix: str) -> "BuildOptions":
        """With all that other options imply, for a file of this type."""
        if self.hide and suffix not in (".svg", ".pdf"):  # ignoring it would give secrets away
            raise HexTerrainError(f"only a .svg or a .pdf can hide cells, not a {suffix}")
        preset, props = PRESETS[self.preset], self.props
        lean = self.lean or self.compress or preset.is_lean
        if props == "auto" and lean and not self.per_chunk:
            props = "instanced" if preset.shows_instances and suffix != ".fbx" else "merged"
        distance = self.prop_distance or lean * _LEAN_PROP_DISTANCE
        props = "nodes" if props == "auto" else props
        return self.replace(lean=lean, props=props, prop_distance=distance)

    @property
    def engine_space(self) -> Space:
        """Where the map is once imported."""
        return self._scaled(PRESETS[self.preset].engine)

    def file_space(self, suffix: str) -> Space:
        return self._scaled(PRESETS[self.preset].file_space(suffix))

    def _scaled(self, space: Space) -> Space:
        return replace(space, scale=space.scale * self.unit_scale)

    @property
    def navmesh_gap(self) -> float:
        """In map units."""
        return PRESETS[self.preset].navmesh_gap / self.unit_scale

    @property
    def has_stable_names(self) -> bool:
        is_auto = self.file_names == "auto"
        return PRESETS[self.preset].stable_names if is_auto else self.file_names == "stable"

    @property
    def writes_data(self) -> bool:
        is_implied = self.lean or self.preset != "none"
        return self.data or is_implied or self.props in ("list", "instanced")
