"""The objects of an engine build: named, grouped and placed as the preset's importer wants.

They stand in the file's own axes and units, so the exporters have nothing to convert. (Blender's
FBX conversion misplaces the children of children.)
"""

import json
from collections.abc import Callable, Mapping, Sequence
from math import frexp, ldexp
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from ...meshing.core.chunks import ChunkKey
from ...meshing.core.vertex_grid import grid_step
from ...meshing.gameplay.navmesh import NAVMESH
from ...model.entities.entity import Entity
from ...model.hexmap import HexMap
from ...model.settings import Settings
from ..contents.data_file import entity_in, rotation_of
from ..contents.placements import Placements, shortened
from ..materials.lightmap_uvs import with_lightmap
from ..meshes.export_mesh import ExportMesh
from ..meshes.facets import facets_apart
from ..meshes.submeshes import Submesh, fill_with, read
from ..meshes.vertex_limit import cut
from ..options import BuildOptions
from ..presets import PRESETS
from ..temporary_scene import Stage
from .repeated_nodes import Copies, Placeholders
from .tally import Tally

COLLIDERS = ("collider", "deck", "barrier")
_DIGITS = 8  # after the point, in a copy's transform
_QUATERNION = 0  # among an object's rotation modes
_LONGEST_KEY = 63  # bytes, of a custom property's name
_ENTITY_KEYS = ("id", "type", "name", "table_id", "function_name", "size")


class NodeTree:
    def __init__(
        self, stage: Stage, suffix: str, options: BuildOptions, settings: Settings
    ) -> None:
        self._stage, self._options, self._is_fbx = stage, options, suffix == ".fbx"
        self._preset = PRESETS[options.preset]
        self._space = options.file_space(suffix)
        self._meshes: dict[ExportMesh, list[Any]] = {}
        self._groups: dict[str, Any] = {}
        self._nodes: list[Any] = []
        self._parents: list[Any] = []  # of each node
        self._unplaced: list[tuple[list[int], Copies]] = []  # with their places among the nodes
        self._counts: dict[str, int] = {}  # of the copies in each cell, by the start of their names
        self._instancers: dict[str, Any] = {}
        self._prop_distance = options.prop_distance * settings.cell_size * self._space.scale
        self.placeholders, self.tally = Placeholders(), Tally()
        # The greatest power of two within a step of the map's vertex grid, in the file's units.
        self.grid_step = ldexp(0.5, frexp(grid_step(settings) * self._space.scale)[1])

    def distance_of(self, placements: Sequence[Placements]) -> dict[str, float]:
        """The property that tells a game where these may vanish. Tiles and landmarks never do."""
        stay = any(p.are_tiles or p.layer.rstrip("'") == "landmarks" for p in placements)
        return {} if stay or not self._prop_distance else {"visible_distance": self._prop_distance}

    def add_part(
        self, source: ExportMesh, has_levels: bool, fields: Mapping[str, Any] = {}
    ) -> None:
        """A part of a chunk. Levels must come in order."""
        assert source.chunk is not None
        i, j = source.chunk
        grouping = self._preset.lod_groups if has_levels else ""
        ending = f"_LOD{source.level}" if grouping or source.level else self._ending(source.part)
        base, parent = f"{source.part}_{i}_{j}", None
        meshes = self._meshes_of(source, base, ending)
        if not source.level and source.part not in (*COLLIDERS, NAVMESH):
            self.tally.draw(source.part, meshes)
        if grouping:
            parent = self._group(base if grouping == "part" else f"chunk_{i}_{j}", source.origin)
        if parent and grouping == "part":
            parent["fbx_type"] = "LodGroup"
            if meshes[1:]:  # each child of such a group is one level
                parent = self._node(f"{base}_level{source.level}", None, parent)
        for mesh in meshes:
            node = self._node(mesh.name, mesh, parent)
            if parent is None:
                node.location = self._origin(source.origin)
            _describe(node, {"part": source.part, "chunk_i": i, "chunk_j": j, "lod": source.level})
            _describe(node, fields)
            if self._is_fbx and source.part in (*COLLIDERS, NAVMESH):
                node.hide_viewport = True  # FBX calls this Visibility
                node.matrix_world = node.matrix_basis  # since Blender evaluates no hidden object

    def add_model(self, source: ExportMesh) -> None:
        self._model_node(source.name, source, None)

    def add_props(
        self, source: ExportMesh, placed: Placements, chunk: ChunkKey, origin: Any
    ) -> None:
        """Nodes like ``prop_q3_r-2_n5`` or ``tile_q3_r-2_n0``: the cell, and a count in it."""
        kind = "tile" if placed.are_tiles else "prop"
        group = "{}s_{}_{}".format(kind, *chunk)
        if self._options.props == "instanced":
            name = group + source.name.removeprefix("model")
            copies = self._copies_of(placed, kind, origin)
            self._add_instances(name, source, origin, copies, self.distance_of([placed]))
            return
        parent = self._group(group, origin) if self._options.preset != "none" else None
        copies = self._copies_of(placed, kind, origin if parent else 0)
        count = len(copies.name)
        self.tally.draw("props", self._meshes_of(source, source.name), count, calls=count)
        self._add_copies([copies], lambda name: self._model_node(name, source, parent))

    def add_entities(self, hex_map: HexMap, entities: Sequence[Entity]) -> None:
        copies = [self._copy_of_entity(hex_map, entity) for entity in entities]
        self._add_copies(copies, lambda name: self._node(name, None, None))

    def finish(self) -> None:
        """Put the nodes in the scene, where they would have slowed operators."""
        if not self._nodes:  # importers refuse a scene with none
            self._node("map", None, None)
        objects = self._stage.scene.collection.objects
        first = len(objects)
        # Each of these steps queues a notifier, and Blender walks the queue for each object that it
        # frees. That is several times quicker if nothing else was allocated between them.
        for node, parent in zip(self._nodes, self._parents, strict=True):
            if parent is not None:
                node.parent = parent
        for node in self._nodes:
            objects.link(node)
        if self._unplaced:
            places, batches = zip(*self._unplaced, strict=True)
            _place(objects, first + np.concatenate(places), batches)

    def _ending(self, part: str) -> str:
        if part == NAVMESH:
            return self._preset.navmesh_suffix
        return self._preset.collider_suffix if part in COLLIDERS else ""

    def _meshes_of(self, source: ExportMesh, base: str, ending: str = "") -> Sequence[Any]:
        if source not in self._meshes:
            options, submeshes = self._options, source.submeshes
            if options.lightmap_uvs and source.part not in (*COLLIDERS, NAVMESH):
                submeshes = with_lightmap(self._stage, source)
            limit = options.max_vertices
            pieces = cut(submeshes, limit, not self._is_fbx) if limit else [submeshes]
            self._meshes[source] = []
            for number, piece in enumerate(pieces):
                mesh = self._stage.new(bpy.data.meshes, base + _piece(number) + ending)
                turned = [s.turned(self._space.turn, self._space.scale) for s in piece]
                if options.lean and not self._is_fbx:
                    if options.compress and source.chunk:
                        turned = [self._on_grid(s, source.origin) for s in piece]
                    if self._preset.shades_flat:
                        turned = [half for whole in turned for half in facets_apart(whole)]
                    self.placeholders.meshes[mesh.name] = turned
                self.tally.store("props" if source.part == "model" else source.part, mesh, turned)
                if mesh.name in self.placeholders.meshes:
                    turned = [submesh.only(slice(1)) for submesh in turned]
                fill_with(mesh, turned)
                self._meshes[source].append(mesh)
        return self._meshes[source]

    def _origin(self, origin: Any) -> NDArray[np.float64]:
        return self._snapped(origin) if self._options.compress else self._space.points(origin)

    def _on_grid(self, submesh: Submesh, origin: Any) -> Submesh:
        """Turned, and rounded as a place on the map, so that both sides of a seam round alike."""
        places = self._snapped(submesh.part.positions + np.array(origin)) - self._snapped(origin)
        turned = submesh.turned(self._space.turn, self._space.scale)
        return turned.with_part(positions=places.astype(np.float32))

    def _snapped(self, points: Any) -> NDArray[np.float64]:
        return np.rint(self._space.points(points) / self.grid_step) * self.grid_step

    def _add_copies(self, batches: list[Copies], new_node: Callable[[str], Any]) -> None:
        if self._is_fbx:
            for copies in batches:
                places = []
                for number, name in enumerate(copies.name):
                    places.append(len(self._nodes))
                    _describe(new_node(name), copies.extras_of(number))
                self._unplaced.append((places, copies))
        elif batches:
            self.placeholders.nodes[new_node(batches[0].name[0]).name] = batches

    def _add_instances(
        self, name: str, source: ExportMesh, origin: Any, copies: Copies, fields: Mapping
    ) -> None:
        """Engines draw a mirrored instance inside out, so the mirror goes on a node of its own."""
        straight = copies.only(~copies.are_mirrored)
        mirrored = copies.only(copies.are_mirrored).under_a_mirror()
        for key, sign, batch in ((name, 1, straight), (f"{name}_mirrored", -1, mirrored)):
            if not len(batch.name):
                continue
            meshes, is_new = self._meshes_of(source, source.name), key not in self._instancers
            self.tally.draw("props", meshes, len(batch.name), calls=is_new)
            if is_new:
                node = self._instancers[key] = self._model_node(key, source, None)
                node.location, node.scale = self._space.points(origin), (1, 1, sign)
                _describe(node, fields)
            self.placeholders.instances.setdefault(self._instancers[key].name, []).append(batch)

    def _copy_of_entity(self, hex_map: HexMap, entity: Entity) -> Copies:
        plain, space = entity_in(self._options.engine_space, hex_map, entity), self._space
        fields = {key: plain[key] for key in _ENTITY_KEYS}
        fields["q"], fields["r"] = plain["cell"]
        # FBX holds nothing nested, so each field is a property, and all are there as text too.
        fields |= {key: json.dumps(plain[key]) for key in ("components", "polygon") if plain[key]}
        for component, values in plain["components"].items():
            named = {f"{component}.{name}": value for name, value in values.items()}
            fields |= {key: named[key] for key in named if len(key.encode()) <= _LONGEST_KEY}
        return Copies(
            np.array([plain["node"]], object),
            shortened(space.points([entity.position]), _DIGITS),
            shortened(space.rotations([rotation_of(entity)]), _DIGITS),
            shortened(space.extents([entity.scale]), _DIGITS),
            fields,
        )

    def _copies_of(self, placed: Placements, kind: str, origin: Any) -> Copies:
        space, names, (q, r) = self._space, [], placed.cells.T
        for start in map(f"{kind}_q{{}}_r{{}}_n".format, q.tolist(), r.tolist()):
            count = self._counts.get(start, 0)
            self._counts[start] = count + 1
            names.append(f"{start}{count}")
        return Copies(
            np.array(names, object),
            shortened(space.points(placed.positions - origin), _DIGITS),
            shortened(space.rotations(placed.rotations), _DIGITS),
            shortened(space.extents(placed.scales), _DIGITS),
            {"q": q, "r": r, "layer": placed.layer, "model": placed.name}
            | self.distance_of([placed]),
        )

    def _model_node(self, name: str, source: ExportMesh, parent: Any) -> Any:
        """If the model had to be cut, its other pieces are the node's children."""
        first, *others = self._meshes_of(source, source.name)
        node = self._node(name, first, parent)
        for number, mesh in enumerate(others, 1):
            self._node(name + _piece(number), mesh, node)
        return node

    def _group(self, name: str, origin: Any) -> Any:
        if name not in self._groups:
            self._groups[name] = self._node(name, None, None)
            self._groups[name].location = self._origin(origin)
        return self._groups[name]

    def _node(self, name: str, mesh: Any, parent: Any) -> Any:
        node = self._stage.new(bpy.data.objects, name, mesh)
        self._nodes.append(node)
        self._parents.append(parent)
        return node


def _piece(number: int) -> str:
    return f"_part{number + 1}" if number else ""


def _place(objects: Any, places: NDArray, batches: Sequence[Copies]) -> None:
    """All at once, as an assignment to each object would queue a notifier for it."""
    changes = {
        "rotation_mode": np.full((len(places), 1), _QUATERNION, np.int32),
        "location": np.vstack([b.translation for b in batches], dtype=np.float32),
        "rotation_quaternion": np.roll(np.vstack([b.rotation for b in batches], dtype="f4"), 1, 1),
        "scale": np.vstack([b.scale for b in batches], dtype=np.float32),
    }
    for member, changed in changes.items():
        values = read(objects, member, changed.shape[1], changed.dtype)
        values[places] = changed
        objects.foreach_set(member, values.ravel())


def _describe(node: Any, fields: Mapping[str, Any]) -> None:
    for key, value in fields.items():
        node[key] = value
