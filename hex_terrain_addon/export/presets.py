"""Each engine's axes, units, names and materials. Importing this needs no Blender."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Space:
    """Axes and units: ``axes`` names the map's axis that each of x, y and z holds."""

    axes: str
    scale: float = 1.0  # units to one of the map's

    @cached_property
    def turn(self) -> NDArray[np.float64]:
        """(3, 3) from map space, without the scale. It mirrors if the space is left-handed."""
        rows = [
            np.eye(3)["xyz".index(axis[-1])] * (-1 if axis[0] == "-" else 1)
            for axis in self.axes.split()
        ]
        return np.array(rows) + 0.0

    @property
    def up(self) -> str:
        return "xyz"[self.axes.split().index("z")]

    @cached_property
    def is_left_handed(self) -> bool:
        return bool(np.linalg.det(self.turn) < 0)

    def points(self, points: ArrayLike) -> NDArray[np.float64]:
        """(..., 3): points or offsets of map space, in this space."""
        return np.asarray(points, np.float64) @ self.turn.T * self.scale + 0.0

    def box(self, low: ArrayLike, high: ArrayLike) -> NDArray[np.float64]:
        """(2, 3): the lowest and highest corner, in this space, of a box in map space."""
        return np.sort(self.points(np.array([low, high])), axis=0)

    def extents(self, extents: ArrayLike) -> NDArray[np.float64]:
        """(..., 3): factors along the map's axes, in the order of this space's."""
        return np.asarray(extents, np.float64) @ np.abs(self.turn).T

    def rotations(self, quaternions: ArrayLike) -> NDArray[np.float64]:
        """(..., 4): rotations of map space in this space, both as x, y, z, w."""
        given = np.asarray(quaternions, np.float64)
        axis = given[..., :3] @ self.turn.T * (-1 if self.is_left_handed else 1)
        return np.concatenate([axis, given[..., 3:]], axis=-1) + 0.0


@dataclass(frozen=True)
class Preset:
    label: str
    suffix: str  # the file type that the engine reads best
    engine: Space = Space("x z -y")  # where the map is once imported
    # Every file says that Y is up and Z is the front, which no importer answers with a turn.
    file_axes: str = "x z -y"
    fbx_scale: float = 1.0
    fbx_colors: str = "SRGB"
    shows_vertex_colors: bool = True  # with its stock material
    collider_suffix: str = ""
    navmesh_suffix: str = ""
    navmesh_gap: float = 0.0  # metres within which it joins the edges of two navmeshes
    shows_instances: bool = True  # those of EXT_mesh_gpu_instancing
    clears_river_mouths: bool = False  # or their beds would show through the sea
    stable_names: bool = False  # its scenes refer to files, which must keep their names
    lod_groups: str = ""  # what the levels are grouped by: "chunk", "part" or nothing
    is_lean: bool = False  # whether it implies a lean build, and the coarser one
    shades_flat: bool = True  # a glTF mesh that has no normals, as the format asks
    reads_draco: bool = True
    reads_quantized: bool = False  # KHR_mesh_quantization

    def file_space(self, suffix: str) -> Space:
        """The space of the numbers in a file of this type. glTF is always in metres."""
        return Space(self.file_axes, self.fbx_scale if suffix == ".fbx" else 1.0)


PRESETS = {
    "none": Preset("None", ".glb"),
    # Unity mirrors X as it imports, so the file holds the map half a turn round.
    "unity": Preset(
        "Unity",
        ".fbx",
        Space("x z y"),
        file_axes="-x z y",
        fbx_colors="LINEAR",
        shows_vertex_colors=False,
        stable_names=True,
        lod_groups="chunk",
    ),
    # Godot's Compatibility renderer takes linear vertex colours for sRGB, and shows them too dark.
    "godot": Preset(
        "Godot",
        ".glb",
        shows_vertex_colors=False,
        collider_suffix="-colonly",
        navmesh_suffix="-navmesh",
        navmesh_gap=0.25,
        shows_instances=False,
        shades_flat=False,
        reads_draco=False,
        clears_river_mouths=True,
        stable_names=True,
    ),
    # Unreal stands the file up and mirrors Y. It need not convert units that are its own.
    "unreal": Preset(
        "Unreal",
        ".fbx",
        Space("x -y z", 100.0),
        fbx_scale=100.0,
        fbx_colors="LINEAR",
        shows_vertex_colors=False,
        stable_names=True,
        lod_groups="part",
    ),
    "web": Preset("Web", ".glb", clears_river_mouths=True, reads_quantized=True),
    "mobile": Preset(
        "Mobile", ".glb", clears_river_mouths=True, is_lean=True, reads_quantized=True
    ),
}
