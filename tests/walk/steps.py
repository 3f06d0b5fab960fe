"""The steps of a walk. Each acts on Blender, and tells the session what must then hold."""

import bpy

import hex_terrain_addon
from hex_terrain_addon import files
from hex_terrain_addon.model.cells.landforms import LANDFORM_NAMES
from hex_terrain_addon.model.cells.landmarks import LANDMARK_NAMES
from hex_terrain_addon.scene.chunks.objects import is_chunk
from hex_terrain_addon.scene.files.recovery import deleted_maps
from hex_terrain_addon.scene.handlers import streaming as stream_handlers
from hex_terrain_addon.scene.live import active_map, maps_in
from hex_terrain_addon.scene.streaming.stream import streams
from tests.scene.inspection import data_blocks, reopen, save, select_only
from tests.walk import calls
from tests.walk.meshes import assert_nothing_is_stale, assert_range_is_loaded
from tests.walk.model import brushed, plain
from tests.walk.session import Session, State, assert_same

MAX_MAPS = 3


class Walk(Session):
    def begin(self):
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.context.scene.collection.objects.link(bpy.data.objects.new("Viewer", None))
        bpy.ops.hex_terrain.new_map(radius=2)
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

    def any_operator(self):
        """The model takes the result as it finds it, and holds all later steps to that."""
        self.pick()
        operator = self.random.choice([*self.operators, *["stroke", "add_entity"] * 5])
        if operator in calls.ADD_A_MAP and len(self.state.maps) >= MAX_MAPS:
            return
        print(" ", operator, flush=True)
        if operator == "stamp":
            self.call("select_cells", path="0,0", radius=1)
            self.call("copy_cells")
        if operator == "import_catalog":
            self.call("export_catalog", filepath=str(self.folder / "catalog.json"))
            self.pick()
        if self.call(operator, **calls.arguments(operator, self.random, self.folder)):
            live = active_map(bpy.context)
            self.expect(live.root.name, plain(live.read()), True)

    def drag(self):
        name, live = self.pick()
        hex_map, before, draft = live.read(), data_blocks(), live.begin()
        cells = self.state.maps[name].cells
        cell = calls.any_cell(self.random)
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
        name, live = self.pick()
        setting, choices = self.random.choice([("chunk_size", [3, 12]), ("seed", [1, 2])])
        setattr(live.root.hex_terrain, setting, value := self.random.choice(choices))
        assert getattr(live.read().settings, setting) == value
        self.expect(name, plain(live.read())._replace(cells=self.state.maps[name].cells))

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
        select_only(live.root, *live.root.children * (is_noticed and self.random.random() < 0.5))
        try:
            bpy.ops.object.transform_apply()
        except RuntimeError as error:  # Blender's own refusal, for a linked duplicate
            assert "multi user" in str(error)
            return self.push()
        if not is_noticed:  # with no chunk to move, entities may shift
            return self.expect(name, plain(live.read())._replace(cells=self.state.maps[name].cells))
        assert live.root.matrix_basis == placement
        return self.expect(name, self.state.maps[name])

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
        path = str(self.folder / self.random.choice(["map.json", "map.pb"]))
        if len(self.state.maps) < MAX_MAPS and self.state.maps[name].cells:
            assert self.call("export_map", filepath=path) and self.call("import_map", filepath=path)
            self.expect(active_map(bpy.context).root.name, self.state.maps[name], True)

    def reload_master(self):
        name, _ = self.pick()
        if self.call("reload_master", discard_edits=True):
            self.expect(name, plain(files.load(self.master)), True)

    def save(self):
        save(self.folder / "level.blend")

    def save_a_copy(self):
        self.library_path = self.folder / f"library {len(list(self.folder.iterdir()))}.blend"
        save(self.library_path, copy=True)  # Blender will not overwrite one that was appended from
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
        (new,) = {live.root.name for live in maps_in(bpy.context.scene)} - {*self.state.maps}
        self.expect(new, held)

    def freeze(self):
        name, live = self.pick()
        if len(self.state.maps) >= MAX_MAPS or live.read().settings.wrap_columns:
            return
        home, cells = bpy.context.scene, self.state.maps[name].cells
        if self.call("freeze", cell=(0, 0), width=3, height=3):
            scene, frozen = bpy.context.scene, active_map(bpy.context)
            for item in scene.objects:
                home.collection.objects.link(item)
            bpy.context.window_manager.windows[0].scene = home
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
    Walk.any_operator: 40,
    Walk.undo: 35,
    Walk.redo: 25,
    Walk.travel: 12,
    Walk.drag: 10,
    Walk.stream: 6,
    Walk.delete: 8,
    Walk.recover_or_purge: 6,
    Walk.rename_and_move: 4,
    Walk.reload_master: 3,
    Walk.change_a_setting: 3,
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
