@tool
class_name HexMap
extends RefCounted
## A build's cells, entities and rules. It needs no scene, so a server can use it too.
##
## No cost is kept, so a changed cell counts at once. Searches see only the cells that are loaded.

const BuildFiles := preload("build_files.gd")
const Search := preload("search.gd")
const Sight := preload("sight.gd")
const ALL_SIDES := 63

## Why the last file could not be read, or "".
var error := ""
## The file as it was read.
var data := {}
## Empty in a build from before data files had rules.
var rules := {}
var grid: HexGrid
var cells: Dictionary[Vector2i, HexCell] = {}
var entities: Array[Dictionary] = []

var _terrain_costs: Dictionary[int, float] = {}


## From a .data.json or a manifest.json. Check [member error] afterwards.
func _init(path: String) -> void:
	data = BuildFiles.read_header(path)
	error = data.get("error", "")
	if error:
		return
	grid = HexGrid.new(data.grid)
	rules = data.get("rules", {})
	for pair: Array in rules.get("terrain_costs", []):
		_terrain_costs[int(pair[0])] = pair[1]
	for holder: Dictionary in [data] + data.get("chunks", []):
		entities.append_array(holder.entities)
	if data.has("cells"):
		_add_columns(data.cells, path)


## Adds one chunk's data, and gives its "cells" and "placements", or nothing and an [member error].
## Cells that are known already keep what the game changed.
func add_chunk(path: String) -> Dictionary:
	var chunk := BuildFiles.read(path)
	error = chunk.get("error", "")
	var added := [] if error else _add_columns(chunk.get("cells"), path)
	return {} if error else {"cells": added, "placements": chunk.get("placements", [])}


func cell(at: Vector2i) -> HexCell:
	return cells.get(grid.wrapped(at))


## Noise moves cells off the regular grid, so this is the cell whose top is nearest.
func cell_at(point: Vector3) -> HexCell:
	var flat := Vector2(point.x, point.z)
	var best: HexCell
	var least := INF
	for at in grid.around(flat):
		var other := cell(at)
		var away := flat.distance_to(grid.centre(at) + (other.shift if other else Vector2.ZERO))
		if away < least:
			best = other
			least = away
	return best


func neighbor(from: HexCell, direction: int) -> HexCell:
	return cell(from.at + HexGrid.DIRECTIONS[direction])


func within(centre: HexCell, steps: int) -> Array[HexCell]:
	var found := {}
	for r in range(-steps, steps + 1):
		for q in range(maxi(-steps, -steps - r), mini(steps, steps - r) + 1):
			var other := cell(centre.at + Vector2i(q, r))
			if other:
				found[other] = true
	return Array(found.keys(), TYPE_OBJECT, "RefCounted", HexCell)


func entities_at(place: HexCell) -> Array[Dictionary]:
	return entities.filter(func(e): return Vector2i(e.cell[0], e.cell[1]) == place.at)


func can_stand(place: HexCell) -> bool:
	return _footing(place) != 0 if rules else place.stored("can_stand")


## Of leaving a cell in a direction. INF if that edge is closed.
func cost(from: HexCell, direction: int) -> float:
	var to := neighbor(from, direction)
	if not to:
		return INF
	if not rules:
		var stored: float = from.stored("costs")[direction]
		return INF if stored < 0 else stored
	var side := 1 << direction
	var climb := absi(to.level - from.level)
	if climb >= rules.cliff_steps or from.solid_walls() & side:
		return INF
	if not (_footing(from) & side and _footing(to) & (1 << (direction + 3) % 6)):
		return INF
	var total: float = _terrain_costs.get(to.terrain, 1.0)
	if to.landform:
		total += rules.hills_cost
	if from.edge_rivers & side:
		total += rules.river_cost
	if from.roads & side:
		total = rules.road_cost
	return total + climb * rules.slope_cost


## The cheapest path with both of its ends, or an empty one.
func find_path(start: HexCell, end: HexCell) -> Array[HexCell]:
	return Search.find_path(self, start, end)


func cost_of_path(path: Array[HexCell]) -> float:
	var total := 0.0
	for index in range(1, path.size()):
		var direction := _direction(path[index - 1], path[index])
		total += cost(path[index - 1], direction) if direction >= 0 else INF
	return total


## Each cell in reach and its cost, cheapest first.
func movement_range(start: HexCell, budget: float) -> Dictionary:
	return Search.movement_range(self, start, budget)


## The first cell that is in the way or behind a wall, or null. The eye's height is in steps.
func sight_blocker(start: HexCell, end: HexCell, eye_height := 0.5) -> HexCell:
	return Sight.blocker(self, start, end, eye_height) if _has_rules() else null


func can_see(start: HexCell, end: HexCell, eye_height := 0.5) -> bool:
	return sight_blocker(start, end, eye_height) == null


func visible_from(start: HexCell, steps: int, eye_height := 0.5) -> Array[HexCell]:
	return within(start, steps).filter(func(other): return can_see(start, other, eye_height))


## A terrain is named by its id or its name.
func set_terrain_cost(terrain: Variant, new_cost: float) -> void:
	var id := _terrain_id(terrain)
	if not new_cost >= 0:
		push_error("A cost must be 0 or more, not %s" % new_cost)
	elif id >= 0 and _has_rules():
		_terrain_costs[id] = new_cost


func set_terrain(place: HexCell, terrain: Variant) -> void:
	var id := _terrain_id(terrain)
	if id >= 0 and _has_rules():
		place.terrain = id


## False blocks a cell, true forces it open, and null leaves it to the ground.
func set_walkable(place: HexCell, walkable: Variant) -> void:
	if _has_rules():
		place.walkable = walkable


## Between two neighbours. False where the ground allows no road.
func set_road(from: HexCell, to: HexCell, is_built := true) -> bool:
	var direction := _direction(from, to)
	if direction < 0 or not _has_rules():
		return false
	var side := 1 << direction
	var facing := 1 << (direction + 3) % 6
	var is_wet := from.level > from.elevation or to.level > to.elevation
	if is_built and (is_wet or absi(to.level - from.level) >= rules.cliff_steps or from.rivers & side):
		return false
	from.roads = from.roads | side if is_built else from.roads & ~side
	to.roads = to.roads | facing if is_built else to.roads & ~facing
	return true


## A bit for each side from which a cell can be entered.
func _footing(place: HexCell) -> int:
	if place.walkable != null:
		return ALL_SIDES if place.walkable else 0
	if place.level > place.elevation or place.obstacle > -INF:
		return 0
	if place.landform and float(place.landform) in rules.steep_landforms:
		return place.roads
	if not place.rivers:
		return ALL_SIDES
	var sides := place.roads
	for turn in 5:  # each road spreads along its bank, until it meets the river
		sides = (sides | sides << 1 | sides >> 1 | sides << 5 | sides >> 5) & ALL_SIDES & ~place.rivers
	return sides


func _direction(from: HexCell, to: HexCell) -> int:
	return HexGrid.DIRECTIONS.find(grid.nearest(to.at, from.at) - from.at)


func _terrain_id(terrain: Variant) -> int:
	for known: Dictionary in data.terrains:
		if known.name == terrain if terrain is String or terrain is StringName else known.id == terrain:
			return known.id
	push_error("The map has no terrain %s" % terrain)
	return -1


func _has_rules() -> bool:
	if not rules:
		push_error("This build is from before data files had rules: build it again")
	return not rules.is_empty()


func _add_columns(columns: Variant, path: String) -> Array:
	if not _are_whole(columns):
		error = "%s is damaged: its cells lack a column, or one is cut short" % path
		return []
	var added := []
	for index: int in columns.q.size():
		var new := HexCell.new(grid, columns, index)
		added.append(cells.get_or_add(new.at, new))
	return added


static func _are_whole(columns: Variant) -> bool:
	if columns is not Dictionary or columns.get("layers") is not Dictionary:
		return false
	var all := ["q", "r", "height", "can_stand", "costs"].map(func(key): return columns.get(key))
	all += [columns.layers.get("elevation"), columns.layers.get("terrain")]
	all += columns.layers.values() + columns.get("built", {}).values()
	return all.all(func(column): return column is Array and column.size() == all[0].size())
