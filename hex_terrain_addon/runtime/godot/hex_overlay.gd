@tool
class_name HexOverlay
extends RefCounted
## What a game shows on the cells. It is all in two textures with a texel a cell, so no mesh changes.

# A texel of the marks is: these flags, fog, and the x and z of the top's shift from the grid.
enum Flag { HOVER = 1, RANGE = 2, PATH = 4, CLEARED = 8, PRESENT = 16, WET = 32 }
enum Channel { FLAGS, FOG, SHIFT_X, SHIFT_Z }

const LONGEST_SIDE := 4096  # cells further apart than this share a texel

var _grid: HexGrid
var _size: Vector2i
var _marks: PackedByteArray
var _tints: PackedByteArray
var _flagged := {}  # texels, by flag
var _parameters := {}
var _materials := {}  # weak references, by id
var _is_stale := false


func _init(map: HexMap) -> void:
	_grid = map.grid
	_size = _texture_size(map)
	var blank := Image.create_empty(_size.x, _size.y, false, Image.FORMAT_RGBA8)
	_tints = blank.get_data()
	_parameters.hex_tints = ImageTexture.create_from_image(blank)
	blank.fill(Color8(0, 0, 128, 128))
	_marks = blank.get_data()
	_parameters.hex_marks = ImageTexture.create_from_image(blank)
	_parameters.hex_to_axial = Vector4(_grid.to_q.x, _grid.to_q.y, _grid.to_r.x, _grid.to_r.y)
	_parameters.hex_steps = Vector4(_grid.q_step.x, _grid.q_step.y, _grid.r_step.x, _grid.r_step.y)
	_parameters.hex_size = _grid.cell_size
	_parameters.hex_is_pointy = _grid.is_pointy
	add_cells(map.cells.values())


func set_hover(cell: HexCell) -> void:
	_flag_only(Flag.HOVER, [cell] if cell else [])


func set_range(cells: Array = []) -> void:
	_flag_only(Flag.RANGE, cells)


func set_path(cells: Array = []) -> void:
	_flag_only(Flag.PATH, cells)


## An opacity of 0 takes the cells out of any territory.
func set_territory(cells: Array, color: Color, opacity := 0.3) -> void:
	for cell: HexCell in cells:
		_tints.encode_u32(_texel(cell), Color(color, opacity).clamp().to_abgr32())
	_is_stale = true


## From 0, clear, to 1, unexplored. Above 0.75 props are hidden.
func set_fog(cells: Array, amount: float) -> void:
	for cell: HexCell in cells:
		_marks[_texel(cell) + Channel.FOG] = _to_byte(amount)
	_is_stale = true


## Every cell, those that are not loaded yet too.
func fill_fog(amount: float) -> void:
	var byte := _to_byte(amount)
	for at in range(Channel.FOG, _marks.size(), 4):
		_marks[at] = byte
	_is_stale = true


func fog_at(cell: HexCell) -> float:
	return _marks[_texel(cell) + Channel.FOG] / 255.0


func clear_props(cells: Array, are_cleared := true) -> void:
	_set_flag(Flag.CLEARED, cells.map(_texel), are_cleared)


## One of "grid", "hover", "range", "path" and "fog".
func set_color(mark: String, color: Color) -> void:
	set_parameter("hex_%s_color" % mark, color)


## A uniform of terrain.gdshaderinc, in every material of the world.
func set_parameter(uniform: String, value: Variant) -> void:
	_parameters[uniform] = value
	for id: int in _materials.keys():
		if _materials[id].get_ref():
			_materials[id].get_ref().set_shader_parameter(uniform, value)
		else:
			_materials.erase(id)


## Keeps a material's uniforms up to date. Your own can include terrain.gdshaderinc.
func drive(material: ShaderMaterial) -> void:
	_materials[material.get_instance_id()] = weakref(material)
	for uniform: String in _parameters:
		material.set_shader_parameter(uniform, _parameters[uniform])


func add_cells(cells: Array) -> void:
	for cell: HexCell in cells:
		var at := _texel(cell)
		_marks[at] |= Flag.PRESENT | (0 if is_nan(cell.water_height) else Flag.WET)
		_marks[at + Channel.SHIFT_X] = 128 + roundi(127 * cell.shift.x / _grid.cell_size)
		_marks[at + Channel.SHIFT_Z] = 128 + roundi(127 * cell.shift.y / _grid.cell_size)
	_is_stale = true


## Sends what changed to the GPU. The world does this before each frame.
func flush() -> void:
	if _is_stale:
		_is_stale = false
		_parameters.hex_marks.update(_image(_marks))
		_parameters.hex_tints.update(_image(_tints))


func _image(bytes: PackedByteArray) -> Image:
	return Image.create_from_data(_size.x, _size.y, false, Image.FORMAT_RGBA8, bytes)


func _flag_only(flag: Flag, cells: Array) -> void:
	_set_flag(flag, _flagged.get(flag, []), false)
	_flagged[flag] = cells.map(_texel)
	_set_flag(flag, _flagged[flag], true)


func _set_flag(flag: Flag, texels: Array, is_set: bool) -> void:
	for at: int in texels:
		_marks[at] = _marks[at] | flag if is_set else _marks[at] & ~flag
	_is_stale = true


## The texture repeats, so it needs no origin, and a map that wraps needs no special case.
func _texel(cell: HexCell) -> int:
	var place := _grid.to_offset(cell.at)
	return 4 * (posmod(place.y, _size.y) * _size.x + posmod(place.x, _size.x))


static func _to_byte(amount: float) -> int:
	return roundi(255 * clampf(amount, 0, 1))


## The map's columns and rows, and a margin that keeps its opposite rims apart.
static func _texture_size(map: HexMap) -> Vector2i:
	var places := map.cells.keys().map(map.grid.to_offset)
	for entry: Dictionary in map.data.get("chunks", []):
		places.append(Vector2i(entry.chunk[0], entry.chunk[1]))
	var box := Rect2i(places[0] if places else Vector2i.ZERO, Vector2i.ZERO)
	for place: Vector2i in places:
		box = box.expand(place)
	var size := (box.size + Vector2i.ONE) * int(map.data.get("chunk_size", 1)) + Vector2i(2, 2)
	size = size.mini(LONGEST_SIDE)
	return Vector2i(map.grid.wrap_step.x if map.grid.wrap_step.x else size.x, size.y)
