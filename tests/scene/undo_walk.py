"""Mixes edits, drafts, undo and redo at random. It runs in its own process, since it may crash.

The model is a plain list of states, each the map that every root should hold.
"""

import os
import sys

import bpy
import numpy as np

import hex_terrain_addon
from hex_terrain_addon.model.grid import hexes
from hex_terrain_addon.scene.live import LiveMap, active_map, maps_in
from tests.scene.inspection import add_map, assert_shows, data_blocks, select_only
from tests.strategies import scribble


class Walk:
    def __init__(self, seed):
        bpy.ops.wm.read_homefile(use_empty=True)
        self.random = np.random.default_rng(seed)
        self.states, self.now = [], -1
        self.push({"Hex Map": add_map(radius=2).read()})

    @property
    def state(self):
        return self.states[self.now]

    def push(self, state):
        bpy.ops.ed.undo_push()
        self.states[self.now + 1 :] = [state]
        self.states = self.states[-20:]  # Blender keeps more than these
        self.now = len(self.states) - 1

    def pick(self):
        name = str(self.random.choice(sorted(self.state)))
        return name, LiveMap(bpy.data.objects[name]), self.state[name].copy()

    def dab(self, hex_map):
        cells = hexes.within(self.random.integers(-3, 4, 2), self.random.integers(2))
        if self.random.random() < 0.4:
            hex_map.remove(np.concatenate([cells, hex_map.cells()[:3]]))
        else:
            hex_map.add(cells + 64 * (self.random.random() < 0.2))
            scribble(hex_map, cells, self.random)

    def stroke(self, commit=True):
        name, live, hex_map = self.pick()
        before, draft = data_blocks(), live.begin()
        for _ in range(2):
            self.dab(hex_map)
            draft.show(hex_map)
            bpy.context.view_layer.update()
        if not commit:
            draft.cancel()
        elif draft.commit():
            return self.push({**self.state, name: hex_map})
        assert data_blocks() == before

    def cancelled_stroke(self):
        self.stroke(commit=False)

    def set_chunk_size(self):
        name, live, hex_map = self.pick()
        size = int(self.random.choice([3, 4, 7]))
        hex_map.settings = hex_map.settings.replace(chunk_size=size)
        live.root.hex_terrain.chunk_size = size
        self.push({**self.state, name: hex_map})

    def duplicate(self):
        _, live, hex_map = self.pick()
        if len(self.state) < 3:
            select_only(live.root, *live.root.children)
            bpy.ops.object.duplicate(linked=bool(self.random.integers(2)))
            self.push({**self.state, active_map(bpy.context).root.name: hex_map})

    def delete(self):
        name, live, _ = self.pick()
        if len(self.state) > 1:
            select_only(live.root, *live.root.children)
            bpy.ops.object.delete()
            self.push({other: kept for other, kept in self.state.items() if other != name})

    def undo(self):
        for _ in range(min(self.now, self.random.integers(1, 4))):
            bpy.ops.ed.undo()
            self.now -= 1

    def redo(self):
        for _ in range(min(len(self.states) - 1 - self.now, self.random.integers(1, 3))):
            bpy.ops.ed.redo()
            self.now += 1

    def step(self):
        actions = [self.stroke, self.undo] * 3 + [self.cancelled_stroke, self.redo] * 2
        action = self.random.choice([*actions, self.set_chunk_size, self.duplicate, self.delete])
        print(action.__name__, flush=True)
        action()
        bpy.context.view_layer.update()
        found = {live.root.name: live for live in maps_in(bpy.context.scene)}
        assert found.keys() == self.state.keys()
        for name, live in found.items():
            assert live.read() == live.store.read_uncached() == self.state[name]
            assert_shows(live)


if __name__ == "__main__":
    hex_terrain_addon.register()
    for seed in range(int(sys.argv[1])):
        walk = Walk(seed)
        for _ in range(int(sys.argv[2])):
            walk.step()
    print("finished", flush=True)
    os._exit(0)
