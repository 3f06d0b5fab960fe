@tool
extends RefCounted
## Line of sight. Heights are in elevation steps.

const GRAZE := 1e-9  # a line that only touches something passes it


static func blocker(map: HexMap, start: HexCell, end: HexCell, eye_height: float) -> HexCell:
	var last := end.at
	if map.grid.distance(last, start.at) < HexGrid.steps_between(last, start.at):
		last = map.grid.nearest(last, start.at)
	var one_side := HexGrid.line(start.at, last)
	var found := _look_along(map, one_side, eye_height)
	if not found:
		return null
	# A line along the borders of cells is clear if it is so on either side of them.
	var other_side := one_side.map(func(at): return start.at + last - at)
	other_side.reverse()
	return found if _look_along(map, other_side, eye_height) else null


static func _look_along(map: HexMap, line: Array, eye_height: float) -> HexCell:
	var steps := line.size() - 1
	var before := map.cell(line[0])
	var eye := _top_of(map, before) + eye_height + GRAZE
	var rise := (_top_of(map, map.cell(line[-1])) - _top_of(map, before)) / maxi(steps, 1)
	for index in range(1, steps + 1):
		var cell := map.cell(line[index])
		if cell and index < steps and maxf(_top_of(map, cell), cell.obstacle) > eye + rise * index:
			return cell
		var side := 1 << HexGrid.DIRECTIONS.find(line[index] - line[index - 1])
		if cell and before and before.solid_walls() & side:
			if maxi(before.level, cell.level) + map.rules.wall_steps > eye + rise * (index - 0.5):
				return cell
		before = cell
	return null


static func _top_of(map: HexMap, cell: HexCell) -> float:
	return cell.level + map.rules.landform_steps[cell.landform]
