extends SceneTree
## Answers the steps of cases.py, and says why each bad file is refused.


func _initialize():
	var plan = JSON.parse_string(OS.get_cmdline_user_args()[0])
	var answers = []
	for case in JSON.parse_string(FileAccess.get_file_as_string(plan.cases)):
		var map = HexMap.new(case.file)
		answers.append(case.steps.map(func(step): return answer(map, step[0], step.slice(1))))
	var refusals = plan.bad.map(func(path): return HexMap.new(path).error)
	print("RESULT ", JSON.stringify({"answers": answers, "refusals": refusals}, "", false, true))
	quit()


func answer(map, verb, n):
	var cell = map.cell(Vector2i(n[0], n[1]))
	var numbers = []
	match verb:
		"at":
			numbers = place(map.cell_at(Vector3(n[0], n[1], n[2])))
		"costs":
			numbers = range(6).map(func(d): return map.cost(cell, d) if map.cost(cell, d) < INF else -1)
			numbers.push_front(int(map.can_stand(cell)))
		"path":
			var path = map.find_path(cell, map.cell(Vector2i(n[2], n[3])))
			numbers = [map.cost_of_path(path)] if path else []
			for each in path:
				numbers += place(each)
		"range":
			var reach = map.movement_range(cell, n[2])
			for each in reach:
				numbers += place(each) + [reach[each]]
		"sight":
			numbers = place(map.sight_blocker(cell, map.cell(Vector2i(n[2], n[3])), n[4]))
		"road":
			var other = map.neighbor(cell, n[2])
			numbers = [int(other != null and map.set_road(cell, other, n[3] > 0))]
		"walkable":
			map.set_walkable(cell, [false, true, null][int(n[2])])
		"terrain":
			map.set_terrain(cell, n[2])
		"terrain_cost":
			map.set_terrain_cost(n[0], n[1])
	return numbers


func place(cell):
	return [cell.at.x, cell.at.y] if cell else []
