@tool
class_name HexWorld
extends Node3D
## A Hex Terrain build in a scene. Points are global, and heights are NAN off the map.

## The data is read, and a single-file build is all there.
signal opened
signal chunk_loaded(chunk: Vector2i)
signal entity_made(node: Node, entity: Dictionary)
signal failed(message: String)

const BuildFiles := preload("build_files.gd")
const Chunk := preload("chunk.gd")
const Copies := preload("copies.gd")
const Fittings := preload("fittings.gd")
const Materials := preload("materials.gd")
const AT_ONCE := 4  # chunks that load in the background
const SLACK := 1.25  # a chunk stays until it is this much too far, or it would flicker at the edge
const MOST_LAPS := 2  # to each side of the focus, on a map that wraps
const LAND := ["ground", "road"]  # bridges are among the roads
const WATER := ["water", "river"]

## A .glb with its data beside it, or the manifest.json of a per-chunk build.
@export_file_path("*.glb", "*.gltf", "*.json") var build := "":
	set(path):
		build = path
		if is_node_ready():
			reload()
## The scene to put in the place of each entity, by its type.
@export var entity_scenes: Dictionary[String, PackedScene] = {}
@export_range(0, 1) var grid_opacity := 0.0:
	set(opacity):
		grid_opacity = opacity
		if overlay:
			overlay.set_parameter("hex_grid_opacity", opacity)
## Make these from the ground and the cells, if the build has none of its own.
@export var add_collision := true
@export var add_navigation := true
@export_group("Distances, in cell sizes")
## What chunks are loaded around. If empty, the camera.
@export var focus: Node3D
@export var load_distance := 120.0
@export var lod_distance := 60.0
## For a build that marks no distance of its own. 0 shows props at any distance.
@export var prop_distance := 200.0

## Null if the build could not be opened.
var map: HexMap
var overlay: HexOverlay
## What last went wrong, or "".
var error := ""

var _chunks: Array[Chunk] = []
var _models := {}  # lists of meshes, by name
var _entities := {}  # nodes, by id
var _materials := Materials.new()
var _stamp := 0
var _settled_at := Vector4.INF  # the focus and the load distance with which nothing was left to load


func _ready() -> void:
	add_to_group("hex_worlds")
	set_notify_transform(true)
	reload()


func _process(_delta: float) -> void:
	if not map:
		return
	var point := _focus_point()
	var view := Vector4(point.x, 0, point.z, load_distance)
	if view.distance_to(_settled_at) > map.grid.cell_size:  # a big world has thousands of chunks
		_settled_at = Vector4.INF if _stream(point) else view
	overlay.flush()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED and overlay:
		overlay.set_parameter("hex_from_world", Projection(global_transform.affine_inverse()))


func _get_configuration_warnings() -> PackedStringArray:
	return [error] if error else []


## Opens the build again. Your own children are kept.
func reload() -> void:
	for chunk in _chunks:
		chunk.unload()
	for node: Variant in _entities.values():
		if is_instance_valid(node):
			node.queue_free()
	_chunks = []
	_settled_at = Vector4.INF
	_models = {}
	_entities = {}
	map = null
	overlay = null
	error = ""
	if build:
		_open()
	update_configuration_warnings()


## The plug-in calls this with the files that the editor has just imported.
func reload_if_changed(imported: PackedStringArray) -> void:
	var is_among := Array(imported).any(func(path): return BuildFiles.data_of(path) == _data_path())
	if build and (is_among or _stamp != FileAccess.get_md5(_data_path()).hash()):
		reload()


## Whether every chunk in range is there.
func is_loaded() -> bool:
	var reach := load_distance * map.grid.cell_size if map else -1.0
	return map != null and _chunks.all(
		func(chunk): return chunk.stage >= Chunk.Stage.WHOLE or (chunk.distance > reach and chunk.distance < INF)
	)


## The cells of every chunk, without their meshes, so that searches see the whole map.
func load_all_cells() -> void:
	for chunk in _chunks:
		if chunk.entry.has("data"):
			_load_cells(chunk.entry)


## The cell under a pixel, such as the mouse's. Props are not in the way.
func pick(pixel: Vector2, camera: Camera3D = null) -> HexCell:
	camera = camera if camera else get_viewport().get_camera_3d()
	var from := to_local(camera.project_ray_origin(pixel))
	var direction := (global_basis.inverse() * camera.project_ray_normal(pixel)).normalized()
	var least := INF
	for chunk in _chunks:
		for shift: float in chunk.shifts():
			least = minf(least, chunk.cast(from - Vector3(shift, 0, 0), direction, LAND + WATER))
	if least < INF:
		return map.cell_at(from + direction * least)
	return _pick_among_tops(from, direction) if map else null


func cell_at(point: Vector3) -> HexCell:
	return map.cell_at(to_local(point)) if map else null


## Where a unit stands. On a map that wraps, in the copy that is nearest to a point.
func place_of(cell: HexCell, near := Vector3.INF) -> Vector3:
	var place := cell.stand
	if map.grid.lap_length and near.is_finite():
		place.x += snappedf(to_local(near).x - place.x, map.grid.lap_length)
	place = to_global(place)
	var height := height_at(place)
	return Vector3(place.x, place.y if is_nan(height) else height, place.z)


## Where a unit walks: on the ground, a bridge or the water, whichever is highest.
func height_at(point: Vector3) -> float:
	var ground := ground_height_at(point)
	var water := water_height_at(point)
	return water if water > ground or is_nan(ground) else ground


func ground_height_at(point: Vector3) -> float:
	if not map:
		return NAN
	var local := to_local(point)
	var height := _mesh_height(local, LAND)
	return _global_height(local, _height_from_cells(local) if is_nan(height) else height)


## Of a sea, a lake or a river. NAN on dry land.
func water_height_at(point: Vector3) -> float:
	if not map:
		return NAN
	var local := to_local(point)
	var water := _mesh_height(local, WATER)
	var bed := _mesh_height(local, ["ground"])
	if is_nan(bed) and is_nan(water) and map.cell_at(local):
		water = map.cell_at(local).water_height
	return NAN if water < bed else _global_height(local, water)


func _data_path() -> String:
	return build if build.ends_with(".json") else build.get_basename() + ".data.json"


func _fail(message: String) -> void:
	error = message
	push_error(message)
	failed.emit(message)


func _open() -> void:
	_stamp = FileAccess.get_md5(_data_path()).hash()
	var opening := HexMap.new(_data_path())
	if opening.error:
		_fail(opening.error)
		return
	var whole := null if opening.data.has("chunks") else _whole_piece()
	if error:
		return
	map = opening
	overlay = HexOverlay.new(map)
	grid_opacity = grid_opacity
	_notification(NOTIFICATION_TRANSFORM_CHANGED)
	for entry: Dictionary in map.data.get("chunks", []):
		_chunks.append(Chunk.new(entry))
	if whole:
		_chunks.append(Chunk.new())
		_set_ground(_chunks[0], whole)
		_finish(_chunks[0], map.cells.values())
	_make_entities(map.data.entities)
	overlay.flush()
	opened.emit()


## An imported build has its nodes already, and any other HexWorld takes them from one.
func _whole_piece() -> Node3D:
	if has_node("Build"):
		return get_node("Build")
	var path := build.replace(".data.json", ".glb")
	var scene: Node = load(path).instantiate() if ResourceLoader.exists(path, "PackedScene") else null
	var piece: Node3D = scene.get_node_or_null("Build") if scene else null
	if piece:
		for node: Node in [piece] + piece.find_children("*", "", true, false):
			node.owner = null
		scene.remove_child(piece)
		piece.name = "Loaded"
	else:
		_fail("%s is missing, or was imported without the Hex Terrain plug-in" % path)
	if scene:
		scene.free()
	return piece


func _focus_point() -> Vector3:
	var node := focus if focus else get_viewport().get_camera_3d()
	if Engine.is_editor_hint():
		node = Engine.get_singleton("EditorInterface").get_editor_viewport_3d().get_camera_3d()
	return to_local(node.global_position) if node else Vector3.ZERO


## Whether there was anything to load.
func _stream(point: Vector3) -> bool:
	var reach := load_distance * map.grid.cell_size
	for chunk in _chunks:
		var laps := _laps_of(chunk, point)
		chunk.distance = laps[0][0]
		if chunk.piece and chunk.distance > reach * SLACK and chunk.entry.has("data"):
			chunk.unload()
		elif chunk.piece:
			var shown := [laps[0]] + laps.slice(1).filter(func(lap): return lap[0] <= reach)
			chunk.show_at(shown.map(func(lap): return lap[1]))
	var asked := _chunks.filter(func(chunk): return chunk.stage == Chunk.Stage.ASKED)
	var due := _chunks.filter(func(c): return c.stage < Chunk.Stage.WHOLE and c.distance <= reach)
	due.sort_custom(func(a, b): return a.distance < b.distance)
	# All the ground comes before any decoration, and each from near to far.
	var away := due.filter(func(chunk): return chunk.stage == Chunk.Stage.AWAY)
	for chunk: Chunk in away.slice(0, AT_ONCE - asked.size()):
		chunk.stage = Chunk.Stage.ASKED
		if chunk.entry.file:
			ResourceLoader.load_threaded_request(_beside(chunk.entry.file))
	for chunk: Chunk in asked:
		_receive_ground(chunk)
	if due and not away and not asked:
		_load_rest(due[0])
	return not (due.is_empty() and asked.is_empty())


## The distance and the shift along x of each place where a chunk could be shown, nearest first.
func _laps_of(chunk: Chunk, point: Vector3) -> Array:
	var lap_length := map.grid.lap_length
	var middle := snappedf(point.x - chunk.bounds.get_center().x, lap_length) if lap_length else 0.0
	var laps := []
	for lap: int in range(-MOST_LAPS, MOST_LAPS + 1) if lap_length else [0]:
		var seen := point - Vector3(middle + lap * lap_length, 0, 0)
		var gap := seen - seen.clamp(chunk.bounds.position, chunk.bounds.end)
		laps.append([Vector2(gap.x, gap.z).length(), middle + lap * lap_length])
	laps.sort()
	return laps


func _beside(file: String) -> String:
	return build.get_base_dir().path_join(file)


func _receive_ground(chunk: Chunk) -> void:
	if not chunk.entry.file:  # a chunk of a tile kit may be nothing but placements
		_set_ground(chunk, Node3D.new())
		return
	var path := _beside(chunk.entry.file)
	if ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		return
	var scene := ResourceLoader.load_threaded_get(path) as PackedScene
	if scene:
		_set_ground(chunk, scene.instantiate())
	else:
		chunk.stage = Chunk.Stage.FAILED
		_fail("%s is missing, or could not be imported" % path)


func _set_ground(chunk: Chunk, piece: Node3D) -> void:
	if not piece.get_parent():
		add_child(piece, false, Node.INTERNAL_MODE_BACK)
	chunk.set_piece(piece)
	chunk.stage = Chunk.Stage.GROUND
	_fit(piece)
	if add_collision and not Engine.is_editor_hint() and not Fittings.has(piece, "StaticBody3D"):
		Fittings.add_collision(chunk)
	_make_entities(chunk.entry.entities.filter(func(entity): return entity.load_first))


func _load_cells(entry: Dictionary) -> Dictionary:
	var data := map.add_chunk(_beside(entry.data))
	if data:
		overlay.add_cells(data.cells)
	else:
		_fail(map.error)
	return data


func _load_rest(chunk: Chunk) -> void:
	var data := _load_cells(chunk.entry)
	if not data:
		chunk.stage = Chunk.Stage.FAILED
		return
	var copies := Copies.new()
	copies.add_placements(data.placements, _shared_models())
	for node in copies.to_nodes():
		_materials.dress(node.multimesh.mesh, Chunk.part_of(node))
		chunk.piece.add_child(node)
	_fit(chunk.piece)
	# Its strips of navigation reach into the chunks next door.
	for other in _chunks if add_navigation else []:
		if other.entry.chunk in chunk.entry.neighbors and not other.entry.has("has_cells"):
			other.entry.has_cells = not _load_cells(other.entry).is_empty()
	_finish(chunk, data.cells)
	chunk_loaded.emit(Vector2i(chunk.entry.chunk[0], chunk.entry.chunk[1]))


func _finish(chunk: Chunk, cells: Array) -> void:
	var lacks_navigation := not Fittings.has(chunk.piece, "NavigationRegion3D")
	if add_navigation and lacks_navigation and not Engine.is_editor_hint():
		Fittings.add_navigation(chunk.piece, map, cells)
	for cell: HexCell in [] if chunk.entry.has("bounds") else cells:
		chunk.bounds = chunk.bounds.expand(cell.top)
	chunk.drop_repeats()  # they are made anew, with all that was added
	chunk.stage = Chunk.Stage.WHOLE
	_make_entities(chunk.entry.entities)


func _shared_models() -> Dictionary:
	if not _models and map.data.models:
		var path := _beside(map.data.models.file)
		if not ResourceLoader.exists(path):
			_fail("%s is missing, or could not be imported" % path)
			return {}
		var scene: Node = load(path).instantiate()
		for model in scene.get_children():
			_models[String(model.name)] = ([model] + model.get_children()).map(func(n): return n.mesh)
		scene.free()
	return _models


func _fit(piece: Node3D) -> void:
	var props_end: float = map.data.get("visible_distance", prop_distance * map.grid.cell_size)
	Fittings.set_ranges(piece, lod_distance * map.grid.cell_size, props_end)
	for node in piece.find_children("*", "GeometryInstance3D", false, false):
		var mesh: Mesh = node.mesh if node is MeshInstance3D else node.multimesh.mesh
		for surface in mesh.get_surface_count():
			if mesh.surface_get_material(surface) is ShaderMaterial:
				overlay.drive(mesh.surface_get_material(surface))


## Each is made once, and then belongs to the game: it stays when its chunk leaves.
func _make_entities(entities: Array) -> void:
	for entity: Dictionary in entities:
		if _entities.has(entity.id) or not entity_scenes.get(entity.type):
			continue
		var node := entity_scenes[entity.type].instantiate()
		_entities[entity.id] = node
		node.name = entity.node
		node.set_meta("entity", entity)
		if node is Node3D:
			node.transform = BuildFiles.transform_of(entity) * node.transform
		add_child(node)
		entity_made.emit(node, entity)


func _global_height(local: Vector3, height: float) -> float:
	return NAN if is_nan(height) else to_global(Vector3(local.x, height, local.z)).y


func _mesh_height(local: Vector3, parts: Array) -> float:
	var highest := -INF
	var lap_length := map.grid.lap_length
	for chunk in _chunks:
		if not chunk.piece:
			continue
		var from := Vector3(local.x, chunk.bounds.end.y + map.grid.cell_size, local.z)
		if lap_length:
			from.x = fposmod(from.x, lap_length)
		for shift: float in [-lap_length, 0.0, lap_length] if lap_length else [0.0]:
			var above := from + Vector3(shift, 0, 0)
			if above.x >= chunk.bounds.position.x and above.x <= chunk.bounds.end.x:
				highest = maxf(highest, from.y - chunk.cast(above, Vector3.DOWN, parts))
	return highest if highest > -INF else NAN


## Where there is no mesh, as on a kit's tiles: a blend of the nearest cells' tops.
func _height_from_cells(local: Vector3) -> float:
	var flat := Vector2(local.x, local.z)
	var sum := Vector2.ZERO
	for at in map.grid.around(flat) if map.cell_at(local) else []:
		# A top is level to half a cell size from its centre, and has no say beyond 1.25.
		var weight := maxf(1.25 - flat.distance_to(map.grid.centre(at)) / map.grid.cell_size, 0)
		if map.cell(at):
			sum += Vector2(map.cell(at).top.y, 1) * weight
	return sum.x / sum.y if sum.y else NAN


## For a kit's tiles: steps along the ray until it is under a cell's top.
func _pick_among_tops(from: Vector3, direction: Vector3) -> HexCell:
	var shown := _chunks.filter(func(chunk): return chunk.piece and not chunk.finest(["ground"]))
	if not shown or direction.y > -0.01:
		return null
	var top: float = shown.map(func(chunk): return chunk.bounds.end.y).max()
	var bottom: float = shown.map(func(chunk): return chunk.bounds.position.y).min()
	var step := direction * map.grid.cell_size / 8
	var point := from + direction * maxf((top - from.y) / direction.y, 0)
	while point.y >= bottom + step.y:
		var cell := map.cell_at(point)
		if cell and point.y <= cell.top.y + 1e-4:
			return cell
		point += step
	return null
