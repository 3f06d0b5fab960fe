"""Props as objects that share their meshes, which is the form that both glTF and FBX keep."""

from collections import Counter
from typing import Any

import bpy
import numpy as np
from mathutils import Euler, Matrix

from ..meshing.prop_instances import MODEL, SCALE, SET, TURN, Instances
from ..scene.chunk_objects import Journal
from ..scene.instance_meshes import meshes_of
from ..scene.prop_sources import PropSources
from .stage import Stage


class PropNodes:
    """Adds nodes named like ``prop_q3_r-2_n5``: the cell, and a count within it.

    No name of the artist's goes into one, as engines read suffixes such as ``-col`` as orders.
    """

    def __init__(self, stage: Stage, sources: PropSources) -> None:
        self._stage, self._sources = stage, sources
        self._models: dict[int, list[tuple[str, list[bpy.types.Mesh]]]] = {}

    def add(self, props: Instances, origin: tuple[float, float, float]) -> None:
        # Evaluating the stage is quicker while it holds few nodes, so the models come first.
        for number in np.unique(props.attributes[SET]).tolist():
            self._prepare(number)
        columns = [props.cells, props.positions + np.array(origin)]
        columns += [props.attributes[name] for name in (SET, MODEL, TURN, SCALE)]
        counts: Counter[tuple[int, int]] = Counter()
        link = self._stage.scene.collection.objects.link
        for (q, r), place, number, model, turn, scale in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            name, meshes = self._models[number][model]
            for mesh in meshes:
                node = self._stage.new(bpy.data.objects, f"prop_q{q}_r{r}_n{counts[q, r]}", mesh)
                counts[q, r] += 1
                node.matrix_world = Matrix.LocRotScale(place, Euler((0, 0, turn)), scale)
                node["q"], node["r"] = q, r
                node["layer"], node["model"] = self._sources.layers[number - 1], name
                link(node)

    def _prepare(self, number: int) -> None:
        if number in self._models:
            return
        collection: Any = self._sources.sets(Journal())[number - 1]
        names = [model.name for model in self._sources.models(self._sources.layers[number - 1])]
        self._models[number] = list(
            zip(names, meshes_of(collection, self._stage.scene), strict=True)
        )
        for name, meshes in self._models[number]:
            for mesh in meshes:
                mesh.name = f"{name} prop"
