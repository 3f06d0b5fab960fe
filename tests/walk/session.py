"""An open Blender file beside its model: what each map should hold, at each undo step."""

import re
from typing import NamedTuple

import bpy

from hex_terrain_addon import files
from hex_terrain_addon.scene import undo_steps
from hex_terrain_addon.scene.live import LiveMap, maps_in
from hex_terrain_addon.scene.storage.stored_map import Store
from tests.scene.inspection import select_only
from tests.walk.meshes import assert_nothing_is_stale
from tests.walk.model import plain

_STEPS_KEPT = 20  # Blender keeps more than these


class State(NamedTuple):
    maps: dict  # by the root's name
    deleted: tuple = ()  # what recovery may bring back


class Session:
    def __init__(self, random, folder):
        self.random, self.folder = random, folder
        self.master = folder / "master.json"
        self.state = State({})
        self._master_bytes = None
        self._read = {}
        self.done = set()  # the operators that have done their work
        self.is_scripted = random.random() < 0.3  # the other walks keep Blender's quick undo

    def forget_history(self):
        self.history, self.now, self.is_pushed = [], -1, True
        self.push()

    def push(self):
        bpy.ops.ed.undo_push()
        undo_steps._undo.must_read_all = False  # as after a click, which a script cannot make
        self.history = [*self.history[: self.now + 1], self.state][-_STEPS_KEPT:]
        self.now, self.is_pushed = len(self.history) - 1, True

    def go(self, steps):
        for _ in range(abs(steps)):
            if 0 <= (target := self.now + (1 if steps > 0 else -1)) < len(self.history):
                (bpy.ops.ed.redo if steps > 0 else bpy.ops.ed.undo)()
                self.now, self.state, self.is_pushed = target, self.history[target], True

    def pick(self, name=None):
        """Make a map the active one."""
        live = LiveMap(bpy.data.objects[name or self.random.choice(sorted(self.state.maps))])
        if bpy.context.view_layer.objects.active != live.root:
            select_only(live.root)
        return live.root.name, live

    def expect(self, name, held, may_skip_push=False):
        """``held`` is what that map holds from now on, or None if it is gone."""
        maps = {key: kept for key, kept in (self.state.maps | {name: held}).items() if kept}
        self.state = self.state._replace(maps=maps)
        if may_skip_push and self.is_scripted and self.random.random() < 0.15:  # as a script would
            self.is_pushed = False
        else:
            self.push()

    def expect_arrival(self, held):
        """A map has come from another file. Its assets may have been numbered, as in Rock.001."""
        (new,) = (m for m in maps_in(bpy.context.scene) if m.root.name not in self.state.maps)
        header = plain(new.read()).header
        is_alike = _unnumbered(header) == _unnumbered(held.header)
        self.expect(new.root.name, held._replace(header=header) if is_alike else held)

    def take_entities_as_found(self):
        maps = {
            name: held._replace(entities=tuple(LiveMap(bpy.data.objects[name]).read().entities))
            for name, held in self.state.maps.items()
        }
        self.state = self.state._replace(maps=maps)

    def accept_master(self):
        """The walk itself has written the master copy."""
        self._master_bytes = self.master.read_bytes()

    def call(self, name, /, **arguments):
        """Whether an operator did its work. It may refuse, but only with a message."""
        operator = getattr(bpy.ops.hex_terrain, name)
        try:
            is_done = operator.poll() and operator(**arguments) == {"FINISHED"}
        except RuntimeError as error:
            assert "Traceback" not in str(error), error
            undo_steps._undo.must_read_all = not self.is_pushed
            return False
        if is_done:
            self.done.add(name)
        return is_done

    def check(self, may_write_master, thoroughly):
        bpy.context.view_layer.update()
        assert not [store.name for store in Store.all_local() if store.has_lost_cells]
        found = {live.root.name: live for live in maps_in(bpy.context.scene)}
        assert found.keys() == self.state.maps.keys()
        for name, live in found.items():
            hex_map = live.read()
            if self._read.get(name) != (hex_map, self.state.maps[name]):
                assert_same(plain(hex_map), self.state.maps[name], name)
                self._read[name] = hex_map, self.state.maps[name]
            if thoroughly:
                stored, cached = live.store.read_uncached(), live.store.read()
                if stored != cached:
                    assert_same(plain(stored), plain(cached), name)
                assert stored == cached, name
                assert_nothing_is_stale(live)
        content = self.master.read_bytes() if self.master.exists() else None
        if content != self._master_bytes:
            assert may_write_master
            assert plain(files.load(self.master)) in self.state.maps.values()
            self._master_bytes = content


def assert_same(found, expected, name):
    for part, one, other in zip(found._fields, found, expected, strict=True):
        if isinstance(one, dict):
            keys = [key for key in {*one, *other} if one.get(key) != other.get(key)]
            one, other = ({key: side.get(key) for key in keys} for side in (one, other))
        assert one == other, f"the {part} of {name}:\n{one}\nand not\n{other}"


def _unnumbered(header):
    return re.sub(r"\.\d{3}'", "'", repr(header))
