extends SceneTree
## Prints where each node of props vanishes, for each build.


func _initialize():
	var seen = []
	for path in JSON.parse_string(OS.get_cmdline_user_args()[0]):
		var world = HexWorld.new()
		world.build = "res://" + path
		root.add_child(world)
		await process_frame
		while not (world.is_loaded() or world.error):
			await process_frame
		var nodes = world.find_children("props_*", "GeometryInstance3D", true, false)
		seen.append(nodes.map(func(node): return node.visibility_range_end))
	print("RESULT ", JSON.stringify(seen))
	quit()
