@tool
extends RefCounted
## Cheapest paths, by Dijkstra's search.

const SLACK := 1 + 1e-9  # so that three moves of 0.1 fit a budget of 0.3
const ROUNDING := 1 + 1e-12  # the same costs, added in another order, differ by less


static func movement_range(map: HexMap, start: HexCell, budget: float) -> Dictionary:
	if not start or not map.can_stand(start):
		return {}
	var totals := _search(map, start, null, budget * SLACK, {})
	var rows := totals.keys().map(func(cell): return [totals[cell], cell.at.y, cell.at.x, cell])
	rows.sort()
	var ordered := {}
	for row: Array in rows:
		ordered[row[3]] = row[0]
	return ordered


static func find_path(map: HexMap, start: HexCell, end: HexCell) -> Array[HexCell]:
	if not (start and end and map.can_stand(start) and map.can_stand(end)):
		return []
	var previous := {}
	var totals := _search(map, start, end, INF, previous)
	if not totals.has(end):
		return []
	var along := map.grid.nearest(end.at, start.at) - start.at
	var middle := start.at + Vector2i(floori(along.x / 2.0), floori(along.y / 2.0))
	var path: Array[HexCell] = [end]
	while path[-1] != start:
		# Of equally cheap ways into a cell, the one nearest the straight line wins.
		var cell := path[-1]
		var best: HexCell = previous[cell]
		var least := INF
		for direction in 6:
			var other := map.neighbor(cell, direction)
			if not other or totals.get(other, INF) >= totals[cell]:
				continue
			var seen := map.grid.nearest(other.at, middle) - start.at
			var off_line := absi(seen.x * along.y - seen.y * along.x)
			var total: float = totals[other] + map.cost(other, (direction + 3) % 6)
			if total <= totals[cell] * ROUNDING and off_line < least:
				best = other
				least = off_line
		path.append(best)
	path.reverse()
	return path


static func _search(
	map: HexMap, start: HexCell, end: HexCell, limit: float, previous: Dictionary
) -> Dictionary:
	var totals := {start: 0.0}
	# The frontier, dearest first. Its totals are negated, so that a binary search keeps it in order.
	var keys := PackedFloat64Array([0.0])
	var frontier: Array[HexCell] = [start]
	while frontier:
		var cell: HexCell = frontier.pop_back()
		var total := -keys[-1]
		keys.resize(frontier.size())
		if cell == end:
			break
		if total > totals[cell]:
			continue
		for direction in 6:
			var next := map.neighbor(cell, direction)
			if not next or totals.get(next, INF) <= total:
				continue
			var offer := total + map.cost(cell, direction)
			if offer <= limit and offer < totals.get(next, INF):
				totals[next] = offer
				previous[next] = cell
				var place := keys.bsearch(-offer)
				keys.insert(place, -offer)
				frontier.insert(place, next)
	return totals
