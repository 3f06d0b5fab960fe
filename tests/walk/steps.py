"""The steps of a walk. Each acts on Blender, and tells the session what must then hold."""

from dataclasses import replace

import bpy
import numpy as np

import hex_terrain_addon
from hex_terrain_addon import files
from hex_terrain_addon.model.cells.borders import Borders, can_have_borders
from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
from hex_terrain_addon.model.cells.landmarks import LANDMARK_NAMES
from hex_terrain_addon.model.props.rules import PropRule
from hex_terrain_addon.model.settings import Settings
from hex_terrain_addon.model.styles import STYLES
from hex_terrain_addon.properties.from_specs import to_blender
from hex_terrain_addon.scene import undo_steps
from hex_terrain_addon.scene.chunks.objects import is_chunk
from hex_terrain_addon.scene.files import master_copy
from hex_terrain_addon.scene.files.recovery import deleted_maps
from hex_terrain_addon.scene.handlers import streaming as stream_handlers
from hex_terrain_addon.scene.live import active_map, maps_in
from hex_terrain_addon.scene.streaming.stream import streams
from tests.scene.inspection import data_blocks, reopen, save, select_only
from tests.walk import calls
from tests.walk.furnishing import furnish, prepare
from tests.walk.meshes import assert_nothing_is_stale, assert_range_is_loaded
from tests.walk.model import brushed, home, plain
from tests.walk.session import Session, State, assert_same

MAX_MAPS = 3
_COMMON_OPERATORS = ["stroke"] * 10 + ["add_entity", "add_layer", "set_style"] * 3
# Operators turn a map and wrap it, as they may have to move its cells.
_SETTINGS = {n: s for n, s in Settings.specs().items() if n not in ("orientation", "wrap_columns")}
_PROP_RULES = {
    name: spec
    for name, spec in PropRule.specs().items()
    if name != "terrain" and (spec.limits or spec.choices)
}


class Walk(Session):
    def begin(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.context.scene.collection.objects.link(bpy.data.objects.new("Viewer", None))
        furnish(self.folder)
        style = self.random.choice([*STYLES, "landscape"]).upper()
        wraps = self.random.random() < 0.2
        shape = {"width": 4, "height": 4, "wrap": True} if wraps else {"radius": 2}
        bpy.ops.hex_terrain.new_map(style=style, **shape)
        self.state = State({"Hex Map": plain(active_map(bpy.context).read())})
        self.library, self.operators = {}, calls.operators()
        self.forget_history()

    def dab(self):
        """The model works out these cells for itself."""
        name, live = self.pick()
        random, terrain = self.random, self.random.choice(live.read().palette.terrains)
        level, painted = random.randint(-1, 3), {"terrain": terrain.name}
        modes = {"SET": {"elevation": level}, "PAINT": painted, "WATER": {"water": level}}
        modes |= {"ADD": {"elevation": level, **painted}, "DENSITY": {"density": 20}}
        modes["LANDFORM"] = {"landform": random.choice(LANDFORM_NAMES[1:]).upper()}
        modes["LANDMARK"] = {"landmark": random.choice(LANDMARK_NAMES[1:]).upper()}
        modes["FINE_HEIGHT"] = {"fine_height": random.choice([-0.5, 0.25])}
        mode = random.choice([*modes, "RAISE", "LOWER", "WALL", "WALKABLE", "ERASE"])
        given = {"mode": mode, "cell": calls.any_cell(random), "radius": random.randrange(2)}
        given |= modes.get(mode, {})
        before = self.state.maps[name]
        assert self.call("brush", **given)
        cells = brushed(before, **given | {"terrain": terrain.id})
        after = plain(live.read())
        if any(layer.on_edges for layer in live.read().layers.values()) and mode == "ADD":
            cells = {key: after.cells[key] for key in cells}  # they take their neighbours' edges
        assert [e.id for e in after.entities] == [e.id for e in before.entities]  # they may ride
        self.expect(name, before._replace(cells=cells, entities=after.entities), True)

    def any_operator(self, operator=None, name=None):
        """The model takes the result as it finds it, and holds all later steps to that."""
        _, live = self.pick(name)
        operator = operator or self.random.choice([*self.operators, *_COMMON_OPERATORS])
        if operator in calls.ADD_A_MAP and len(self.state.maps) >= MAX_MAPS:
            return
        given = calls.arguments(operator, self.random, self.folder)
        print(" ", operator, given, flush=True)
        prepare(operator, live, self.folder, self.call)
        if self.call(operator, **given) and operator not in calls.LEAVE_THE_MAP_ALONE:
            live = active_map(bpy.context) if operator in calls.ADD_A_MAP else live
            if operator == "flag_obstacle":  # it may have taken the mesh from another map
                self.take_entities_as_found()
            self.expect(live.root.name, plain(live.read()), True)

    def drag(self):
        name, live = self.pick()
        hex_map, before, draft = live.read(), data_blocks(), live.begin()
        cells = self.state.maps[name].cells
        cell = home(calls.any_cell(self.random), self.state.maps[name].header["settings"])
        hex_terrain_addon.apply_brush(hex_map, cell, mode="erase" if cell in cells else "add")
        draft.show(hex_map)
        bpy.context.view_layer.update()
        if self.random.random() < 0.5:
            draft.cancel()
            assert data_blocks() == before
        else:
            assert draft.commit()
            self.expect(name, plain(hex_map)._replace(entities=tuple(live.read().entities)))

    def change_a_setting(self):
        """Of the map, its borders or its props, as in the sidebar. No cell may change."""
        name, live = self.pick()
        root, random = live.root, self.random
        rules = root.hex_terrain_props
        group, prefix, specs = random.choice(
            [
                *[(root.hex_terrain, "", _SETTINGS)] * 3,
                (root.hex_terrain, "border_", Borders.specs()),
                (random.choice([rules, rules.on_terrain]), "", _PROP_RULES),
            ]
        )
        setting, spec = random.choice(list(specs.items()))
        if setting == "layer":
            layers = filter(can_have_borders, live.read().layers.values())
            value = random.choice([layer.name for layer in layers] or [""])
        else:
            value = to_blender(spec, calls.any_value(spec, random))
        print(" ", prefix + setting, value, flush=True)
        setattr(group, prefix + setting, value)
        if setting in ("chunk_size", "seed"):
            assert getattr(live.read().settings, setting) == value
        self.expect(name, plain(live.read())._replace(cells=self.state.maps[name].cells))

    def change_how_it_is_saved(self):
        name, live = self.pick()
        live.root.hex_terrain_saving.without_meshes = self.random.random() < 0.7
        live.root.hex_terrain_saving.export = self.random.random() < 0.2
        self.expect(name, self.state.maps[name])

    def build(self):
        name, live = self.pick()
        suffix, options = calls.build_options(self.random)
        print(" ", suffix, options, flush=True)
        path = self.folder / f"build{suffix}"
        path.unlink(missing_ok=True)
        assert self.call("export_scene", filepath=str(path), **options) == path.exists()
        held, header = self.state.maps[name], plain(live.read()).header
        assert header | {"build": None} == held.header | {"build": None}
        self.expect(name, held._replace(header=header))

    def rebuild(self):
        name, live = self.pick()
        if live.root.children and self.random.random() < 0.5:
            chunks = [child for child in live.root.children if "hex_terrain_chunk" in child]
            bpy.data.batch_remove(chunks[:1])
        assert self.call("rebuild") and not live.lacks_chunks
        self.expect(name, self.state.maps[name])

    def stream(self):
        name, live = self.pick()
        streaming, choose = live.root.hex_terrain_streaming, self.random.choice
        streaming.triangles, streaming.object = 10_000, bpy.data.objects["Viewer"]
        streaming.distance = choose([0, 4])
        choices = {"rule": ["BUDGET", "DISTANCE", "GRID_3"], "viewer": ["VIEWPORT", "OBJECT"]}
        choices |= {"overview": [False, True], "mode": ["ON", "ON", "OFF", "AUTO"]}
        for setting in choices:
            if self.random.random() < 0.6:
                setattr(streaming, setting, choose(choices[setting]))
        self.expect(name, self.state.maps[name], True)

    def travel(self):
        """As the timer would: with no undo step, and stopping at any point."""
        x, y = self.random.choice([0, 0, 0, 15, 121]), self.random.uniform(-8, 8)
        bpy.data.objects["Viewer"].location = x, y, 0
        for area in bpy.context.window_manager.windows[0].screen.areas:
            if area.type == "VIEW_3D":
                area.spaces.active.region_3d.view_location = x, y, 0
        stream_handlers._adopt_new_maps()
        for live in maps_in(bpy.context.scene):
            if stream := streams.get(hash(live)):
                before = data_blocks()
                stream.follow(live.root, bpy.context.scene)
                for _ in range(self.random.choice([1, 3, 500])):
                    if stream.is_loading:
                        stream.load_slice(live.root, seconds=0)
                assert data_blocks() == before
                assert_nothing_is_stale(live)
                if not stream.is_loading and not live.lacks_chunks:
                    assert_range_is_loaded(live, stream)

    def undo(self):
        self.go(self.random.choice([-1, -1, -1, -1, -3]))

    def redo(self):
        self.go(self.random.choice([1, 1, 1, 1, 2]))

    def rename_and_move(self):
        name, live = self.pick()
        live.root.name = self.random.choice(["Hex Map", "Остров", name + "!"])[:20]
        live.root.location.x = self.random.randrange(9)
        if live.root.name == name or live.root.name not in self.state.maps:
            held = self.state.maps[name]
            self.state = self.state._replace(maps=self.state.maps | {name: None})
            return self.expect(live.root.name, held)
        (other,) = {other.root.name for other in maps_in(bpy.context.scene)} - {*self.state.maps}
        held = self.state.maps[name]  # Blender before 4.3 renames the one that had the name
        moved = {name: None, other: self.state.maps[live.root.name]}
        self.state = self.state._replace(maps=self.state.maps | moved)
        return self.expect(live.root.name, held)

    def apply_transform(self):
        name, live = self.pick()
        chunks = [child for child in live.root.children if is_chunk(child)]
        is_noticed, placement = any(any(c.location) for c in chunks), live.root.matrix_basis.copy()
        with_children = is_noticed and self.random.random() < 0.5
        # Without the chunks, it is the entities' own locations that are applied.
        with_children &= all(chunk.visible_get() for chunk in chunks)
        select_only(live.root, *live.root.children * with_children)
        try:
            bpy.ops.object.transform_apply()
        except RuntimeError as error:  # Blender's own refusal, for shared or linked meshes
            assert "multi user" in str(error) or "library or override data" in str(error)
            return self.push()
        if not is_noticed:  # with no chunk to move, entities may shift
            return self.expect(name, plain(live.read())._replace(cells=self.state.maps[name].cells))
        assert live.root.matrix_basis == placement
        # An outline's mesh has been moved there and back, in 32 bits.
        held, found = self.state.maps[name], tuple(live.read().entities)
        for old, new in zip(held.entities, found, strict=True):
            assert replace(old, polygon=new.polygon) == new
            assert np.allclose(old.polygon, new.polygon, rtol=0, atol=2e-4)
        return self.expect(name, held._replace(entities=found))

    def duplicate(self):
        name, live = self.pick()
        if len(self.state.maps) < MAX_MAPS:
            select_only(live.root, *live.root.children_recursive)
            bpy.ops.object.duplicate(linked=self.random.random() < 0.5)
            self.expect(active_map(bpy.context).root.name, self.state.maps[name])

    def delete(self):
        name, live = self.pick()
        if len(self.state.maps) > 1:
            select_only(live.root, *live.root.children_recursive)
            bpy.ops.object.delete()
            self.state = self.state._replace(deleted=(*self.state.deleted, self.state.maps[name]))
            self.expect(name, None)

    def recover_or_purge(self):
        if not (stores := deleted_maps()):
            return
        chosen = self.random.choice(stores).id
        if len(self.state.maps) < MAX_MAPS and self.random.random() < 0.5:
            assert self.call("recover_map", map=chosen)
            live = active_map(bpy.context)
            held = plain(live.read())
            alike = [old for old in self.state.deleted if old.cells == held.cells]
            assert_same(held, held if held in alike else alike[-1], "the recovered map")
            self.expect(live.root.name, held)
        else:
            assert self.call("purge_map", map=chosen)
            self.push()

    def export_and_import(self):
        name, _ = self.pick()
        path = str(self.folder / self.random.choice(["map.json", "map.pb", "map.tmx"]))
        if len(self.state.maps) < MAX_MAPS and self.state.maps[name].cells:
            assert self.call("export_map", filepath=path) and self.call("import_map", filepath=path)
            self.expect(active_map(bpy.context).root.name, self.state.maps[name], True)

    def reload_master(self):
        name, _ = self.pick()
        if self.call("reload_master", discard_edits=True):
            self.expect(name, plain(files.load(self.master)), True)

    def merge_master(self):
        """Someone else adds a far cell to the file, while the map may have edits of its own."""
        name, live = self.pick()
        for step in ("link_master", "write_master"):
            self.any_operator(step, name)
        if not self.master.exists() or master_copy.has_unwritten_edits(live):
            return
        if plain(theirs := files.load(self.master)) != self.state.maps[name]:
            return
        theirs.add(far := (-4, self.random.randrange(8, 12)), elevation=2)
        files.save(theirs, self.master)
        self.accept_master()
        self.call("brush", cell=(0, 0), radius=0, mode="WALL")
        ours = plain(live.read())
        if self.call("merge_master"):
            far = home(far, ours.header["settings"])
            ours = ours._replace(cells=ours.cells | {far: plain(theirs).cells[far]})
        self.expect(name, ours)

    def save(self):
        self._save(self.folder / "level.blend")

    def _save(self, path, **options):
        """Finishing a Make Local makes every later undo read all, whatever ``push`` then says."""
        is_unfinished = any(m.store.has_linked_cells for m in maps_in(bpy.context.scene))
        save(path, **options)
        if is_unfinished:
            assert undo_steps._undo.must_read_all and undo_steps._undo.is_scripted
            undo_steps._undo.always_reads_all = True

    def save_a_copy(self):
        self.library_path = self.folder / f"library {len(list(self.folder.iterdir()))}.blend"
        # A new name, since Blender will not overwrite a file that was appended from.
        self._save(self.library_path, copy=True)
        self.library = {
            live.root.name: (self.state.maps[live.root.name], [c.name for c in live.root.children])
            for live in maps_in(bpy.context.scene)
        }

    def reopen(self):
        reopen(self.folder / "level.blend")
        self.forget_history()

    def append(self):
        if not self.library or len(self.state.maps) >= MAX_MAPS:
            return
        name = self.random.choice(sorted(self.library))
        held, children = self.library[name]
        names = [name, *children * self.random.randrange(2)]
        folder = f"{self.library_path}/Object/"
        bpy.ops.wm.append(directory=folder, files=[{"name": name} for name in names])
        self.expect_arrival(held)

    def link_and_make_local(self):
        if not self.library or len(self.state.maps) >= MAX_MAPS:
            return
        name = self.random.choice(sorted(self.library))
        held, children = self.library[name]
        names = [{"name": each} for each in (name, *children)]
        bpy.ops.wm.link(directory=f"{self.library_path}/Object/", files=names)
        how = self.random.choice(["ALL", "SELECT_OBJECT", "SELECT_OBDATA"])
        bpy.ops.object.make_local(type=how)
        self.expect_arrival(held)

    def freeze(self):
        name, live = self.pick()
        if len(self.state.maps) >= MAX_MAPS or live.read().settings.wrap_columns:
            return
        first_scene, cells = bpy.context.scene, self.state.maps[name].cells
        if self.call("freeze", cell=(0, 0), width=3, height=3):
            scene, frozen = bpy.context.scene, active_map(bpy.context)
            for item in scene.objects:
                first_scene.collection.objects.link(item)
            bpy.context.window_manager.windows[0].scene = first_scene
            bpy.data.scenes.remove(scene)
            held = plain(frozen.read())
            for cell, values in held.cells.items():
                assert values.get("elevation") == cells[cell].get("elevation")
            self.expect(frozen.root.name, held)

    def enable_again(self):
        if self.is_pushed:  # Blender's own undo is not safe otherwise, and nothing remembers that
            hex_terrain_addon.unregister()
            hex_terrain_addon.register()


# How often each is taken. Those that take long are rare.
WEIGHTS = {
    Walk.dab: 40,
    Walk.any_operator: 60,
    Walk.undo: 35,
    Walk.redo: 25,
    Walk.travel: 12,
    Walk.drag: 10,
    Walk.stream: 6,
    Walk.delete: 8,
    Walk.recover_or_purge: 6,
    Walk.rename_and_move: 4,
    Walk.reload_master: 3,
    Walk.change_a_setting: 10,
    Walk.change_how_it_is_saved: 2,
    Walk.merge_master: 1,
    Walk.link_and_make_local: 1,
    Walk.build: 1,
    Walk.duplicate: 3,
    Walk.append: 3,
    Walk.apply_transform: 2,
    Walk.rebuild: 2,
    Walk.freeze: 1,
    Walk.export_and_import: 2,
    Walk.save: 2,
    Walk.save_a_copy: 2,
    Walk.reopen: 2,
    Walk.enable_again: 0.3,
}
