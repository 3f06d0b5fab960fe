@tool
class_name HexCell
extends RefCounted
## One cell. There is one object for each, so cells can be compared and used as keys.

## Its q and r.
var at: Vector2i
## The middle of its ground.
var top: Vector3
## The same, or the middle of a bridge that is off the centre.
var stand: Vector3
## How far noise has moved the top from the regular grid.
var shift: Vector2
## Of the sea or lake over it, or NAN.
var water_height: float
var elevation: int
## The elevation of its ground, or of the water over that.
var level: int
var terrain: int
## 0 none, 1 hills, 2 mountain, 3 dunes, 4 mesa, 5 volcano.
var landform: int
## False blocks the cell, true forces it open, and null leaves it to the ground.
var walkable: Variant
## The top of an obstacle on it in elevation steps, or -INF.
var obstacle: float
# These have a bit for each direction.
var rivers: int
var edge_rivers: int
var roads: int
var walls: int

var _columns: Dictionary
var _index: int


func _init(grid: HexGrid, columns: Dictionary, index: int) -> void:
	_columns = columns
	_index = index
	at = Vector2i(int(columns.q[index]), int(columns.r[index]))
	var centre := grid.centre(at)
	var place: Array = stored("top", [centre.x, columns.height[index], centre.y])
	top = Vector3(place[0], place[1], place[2])
	shift = Vector2(top.x, top.z) - centre
	water_height = stored("water_height", NAN)
	elevation = layer("elevation")
	level = maxi(elevation, layer("water", elevation))
	terrain = layer("terrain")
	walkable = layer("walkable")
	var built: Dictionary = columns.get("built", {})
	place = _value(built, "bridge", place)
	stand = Vector3(place[0], place[1], place[2])
	landform = _value(built, "landform", 0)
	obstacle = _value(built, "obstacle", -INF)
	rivers = _value(built, "rivers", 0)
	edge_rivers = _value(built, "edge_rivers", 0)
	roads = _value(built, "roads", 0)
	walls = _value(built, "walls", 0)


func _to_string() -> String:
	return "HexCell%s" % at


## Any layer's value as it was exported. Numbers are floats.
func layer(name: String, blank: Variant = null) -> Variant:
	return _value(_columns.layers, name, blank)


## Its value in any other column of the data file.
func stored(column: String, blank: Variant = null) -> Variant:
	return _value(_columns, column, blank)


## Walls with no gate. A road or a river makes one.
func solid_walls() -> int:
	return walls & ~(roads | rivers)


func _value(columns: Dictionary, name: String, blank: Variant) -> Variant:
	var value: Variant = columns[name][_index] if columns.has(name) else null
	return blank if value == null else value
