extends SceneTree
## Asks Godot for a path between each two neighbouring cells, and counts where it and the data differ.


func _initialize():
	var results = {}
	for build in JSON.parse_string(OS.get_cmdline_user_args()[0]):
		results[build] = await walk(build)
	print("RESULT ", JSON.stringify(results))
	quit()


func walk(build):
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	root.add_child(viewport)
	viewport.add_child(load("res://%s.glb" % build).instantiate())
	for frame in 5:
		await physics_frame
	var navigation = viewport.find_world_3d().navigation_map

	var path = "res://%s.data.json" % build
	var grid = JSON.parse_string(FileAccess.get_file_as_string(path)).grid
	var map = load("res://hex_map_data.gd").open(path)
	var found = {"open": 0, "closed": 0, "blocked": [], "crossed": []}
	for cell in map.cells:
		for direction in 3:
			var step = grid.directions[direction]
			var other = cell + Vector2i(step[0], step[1])
			if not (other in map.cells and map.cells[cell].can_stand and map.cells[other].can_stand):
				continue
			var start = NavigationServer3D.map_get_closest_point(navigation, map.to_world(cell))
			var goal = NavigationServer3D.map_get_closest_point(navigation, map.to_world(other))
			var points = NavigationServer3D.map_get_path(navigation, start, goal, true)
			var arrives = points.size() > 0 and points[-1].distance_to(goal) < 0.05 * grid.cell_size
			if map.cells[cell].costs[direction] >= 0:
				found.open += 1
				if not arrives:
					found.blocked.append([cell, other])
			else:
				found.closed += 1
				if arrives and length_of(points) < 1.06 * start.distance_to(goal):
					found.crossed.append([cell, other])
	return found


func length_of(points):
	var length = 0.0
	for index in range(1, points.size()):
		length += points[index].distance_to(points[index - 1])
	return length
