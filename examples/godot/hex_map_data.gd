class_name HexMapData
extends RefCounted
## Reads a build's .data.json, or the manifest.json of a per-chunk build, in Godot 4.
##
## [codeblock]
## var map := HexMapData.open("res://island.data.json")
## var cell := map.to_cell(player.position)
## if cell in map.cells:
##     print(map.cells[cell].terrain, map.to_world(cell))
## [/codeblock]

## By Vector2i(q, r): height, water_height (null if dry), can_stand, costs (-1 for a closed edge),
## terrain and layers.
var cells := {}
var entities := []
## Of a manifest. Give each to [method load_chunk] as the player comes near its bounds.
var chunks := []

var _folder: String
var _grid := {}
var _is_pointy: bool
var _wrap_step: Vector2i
var _terrains := {}


## Returns null, with an error in the log, if the file is not a build's data.
static func open(path: String) -> HexMapData:
	var data = JSON.parse_string(FileAccess.get_file_as_string(path))
	if not (data is Dictionary and data.has("grid") and data.get("version") == 1):
		push_error("%s is not the data of a Hex Terrain build, version 1" % path)
		return null
	var map := HexMapData.new()
	map._read(data, path.get_base_dir())
	return map


## Adds the cells of one of [member chunks], and returns the placements of its props.
func load_chunk(chunk: Dictionary) -> Array:
	var data = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join(chunk.data)))
	_add_cells(data.cells)
	return data.placements


## A cell's centre on the grid, at the height of its top.
func to_world(cell: Vector2i) -> Vector3:
	var height: float = cells[cell].height if cell in cells else 0.0
	return _grid.q_step * cell.x + _grid.r_step * cell.y + _grid.up * height


## The cell under a point. It need not be on the map.
func to_cell(point: Vector3) -> Vector2i:
	var q := point.dot(_grid.to_q)
	var r := point.dot(_grid.to_r)
	var exact := Vector3(q, r, -q - r)
	var near := exact.round()
	near[(near - exact).abs().max_axis_index()] -= near.x + near.y + near.z
	var cell := Vector2i(int(near.x), int(near.y))
	if _wrap_step.x > 0:
		var column := near.x + floorf(near.y / 2) if _is_pointy else near.x
		cell -= _wrap_step * floori(column / _wrap_step.x)
	return cell


func _read(data: Dictionary, folder: String) -> void:
	_folder = folder
	for key in ["q_step", "r_step", "up", "to_q", "to_r"]:
		_grid[key] = Vector3(data.grid[key][0], data.grid[key][1], data.grid[key][2])
	_is_pointy = data.grid.orientation == "pointy"
	_wrap_step = Vector2i(int(data.grid.wrap_step[0]), int(data.grid.wrap_step[1]))
	for terrain in data.terrains:
		_terrains[int(terrain.id)] = terrain.name
	entities = data.entities
	chunks = data.get("chunks", [])
	for chunk in chunks:
		entities.append_array(chunk.entities)
	if data.has("cells"):
		_add_cells(data.cells)


func _add_cells(columns: Dictionary) -> void:
	for index in columns.q.size():
		var layers := {}
		for layer in columns.layers:
			layers[layer] = columns.layers[layer][index]
		cells[Vector2i(int(columns.q[index]), int(columns.r[index]))] = {
			"height": columns.height[index],
			"water_height": columns.water_height[index] if columns.has("water_height") else null,
			"can_stand": columns.can_stand[index],
			"costs": columns.costs[index],
			"terrain": _terrains[int(layers.terrain)],
			"layers": layers,
		}
