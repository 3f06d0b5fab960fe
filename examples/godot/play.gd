extends Node3D
## Click the scout to see its range, and then a cell to walk there and lift the fog.
## It needs the plug-in, and a build with a spawn.

const MOVES := 3.0
const SIGHT := 3
const STEP_SECONDS := 0.25

@export_file_path("*.glb", "*.json") var build := "res://level.glb"

var world := HexWorld.new()
var scout := MeshInstance3D.new()
var here: HexCell
var reach := {}  # empty unless the scout is selected
var is_walking := false


func _ready() -> void:
	world.build = build
	world.grid_opacity = 0.4
	add_child(world)
	if world.error:
		set_process_unhandled_input(false)
		return
	world.load_all_cells()
	var spawn: Dictionary = world.map.entities.filter(func(e): return e.type == "spawn")[0]
	here = world.map.cell(Vector2i(spawn.cell[0], spawn.cell[1]))
	scout.mesh = CapsuleMesh.new()
	scout.mesh.radius = 0.25
	scout.mesh.height = 1.6
	scout.position = world.place_of(here)
	add_child(scout)
	world.overlay.fill_fog(1.0)
	look_around()

	var camera := Camera3D.new()
	var sun := DirectionalLight3D.new()
	add_child(camera)
	add_child(sun)
	camera.fov = 40
	camera.position = scout.position + Vector3(4, 15, 12)
	camera.look_at(scout.position + Vector3(4, 0, 0))
	sun.rotation = Vector3(-0.9, -0.8, 0)
	sun.light_energy = 0.7
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color(0.06, 0.08, 0.11)  # that of the fog
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.6, 0.63, 0.68)


func _unhandled_input(event: InputEvent) -> void:
	if event is not InputEventMouse or is_walking:
		return
	var cell := world.pick(event.position)
	var path := world.map.find_path(here, cell if cell in reach else null)
	world.overlay.set_hover(cell)
	world.overlay.set_path(path)
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		reach = world.map.movement_range(here, MOVES) if cell == here else {}
		world.overlay.set_range(reach.keys())
		walk(path.slice(1))


func walk(path: Array[HexCell]) -> void:
	is_walking = true
	for cell in path:
		var to := world.place_of(cell, scout.position)
		await create_tween().tween_method(stand_at, scout.position, to, STEP_SECONDS).finished
		here = cell
		look_around()
	world.overlay.set_path()
	is_walking = false


func stand_at(point: Vector3) -> void:
	scout.position = Vector3(point.x, world.height_at(point), point.z)


func look_around() -> void:
	var near := world.map.within(here, SIGHT + 1)
	world.overlay.set_fog(near.filter(func(cell): return world.overlay.fog_at(cell) < 1), 0.5)
	world.overlay.set_fog(world.map.visible_from(here, SIGHT, 1.5), 0.0)
