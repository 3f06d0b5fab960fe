extends SceneTree
## Plays examples/godot/play.gd with the mouse, then tries the other builds. See builds.py.

var plan
var seen = {"colors": {}}
var game
var world


func _initialize():
	plan = JSON.parse_string(OS.get_cmdline_user_args()[0])
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	root.content_scale_size = Vector2i(480, 300)
	root.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_IGNORE
	RenderingServer.render_loop_enabled = false  # there is no GPU, so it draws only for a picture
	Engine.max_fps = 30
	await process_frame
	await play()
	await try_overlay()
	await try_water()
	await try_heights()
	await try_landscape()
	await try_globe()
	print("RESULT ", JSON.stringify(seen))
	quit()


func cell(name):
	return world.map.cell(Vector2i(plan.cells[name][0], plan.cells[name][1]))


func in_river():
	return Vector3(plan.in_river[0], plan.in_river[1], plan.in_river[2])


func pixel_of(point):
	return root.get_camera_3d().unproject_position(point)


func click(name):
	var event = InputEventMouseButton.new()
	event.position = pixel_of(world.place_of(cell(name)))
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = true
	root.push_input(event, true)


func picture(name = ""):
	await process_frame
	await process_frame
	RenderingServer.force_draw(false, 0.4)
	var image = root.get_texture().get_image()
	if name:
		image.save_png("res://.%s_%s.png" % [name, RenderingServer.get_current_rendering_method()])
	return image


func sample(name, label):
	var pixel = Vector2i(pixel_of(world.place_of(cell(name))))
	var side = 12 if name == "woods" else 1
	var patch = (await picture()).get_region(Rect2i(pixel - Vector2i.ONE * (side / 2), Vector2i(side, side)))
	patch.resize(1, 1, Image.INTERPOLATE_TRILINEAR)
	seen.colors[name + label] = Array(patch.get_data())


func play():
	game = load("res://play.gd").new()
	root.add_child(game)
	world = game.world
	seen.renderer = RenderingServer.get_current_rendering_method()
	seen.fog = [world.overlay.fog_at(cell("woods"))]
	click("start")
	seen.reach = game.reach.keys().map(func(each): return [each.at.x, each.at.y])
	await picture("range")
	click("far_bank")
	seen.walked = []
	while game.is_walking:
		await process_frame
		seen.walked.append(game.scout.position.y)
	seen.arrived = [game.here.at.x, game.here.at.y]
	seen.fog.append(world.overlay.fog_at(cell("woods")))
	await picture("arrived")


func try_overlay():
	var overlay = world.overlay
	overlay.fill_fog(1)
	await sample("lake", "_in_fog")
	await sample("woods", "_in_fog")
	overlay.fill_fog(0)
	for name in ["lake", "woods", "meadow"]:
		await sample(name, "")
	overlay.set_range([cell("meadow")])
	await sample("meadow", "_in_range")
	overlay.set_range()
	overlay.set_territory(world.map.within(cell("meadow"), 1), Color.RED)
	await sample("meadow", "_owned")
	overlay.set_path([cell("meadow")])
	await sample("meadow", "_on_path")
	await picture("marks")
	overlay.clear_props(world.map.within(cell("woods"), 1))
	await sample("woods", "_cleared")


func try_water():
	var before = await picture()
	var after = await picture()
	var places = {"lake": cell("lake").top, "meadow": cell("meadow").top, "river": in_river()}
	seen.moved = {}
	for name in places:
		var pixels = range(144).map(func(n): return Vector2i(pixel_of(places[name])) + Vector2i(n % 12 - 6, n / 12 - 6))
		seen.moved[name] = pixels.filter(func(at): return before.get_pixelv(at) != after.get_pixelv(at)).size()


func try_heights():
	seen.bridge_height = world.place_of(cell("bridge")).y
	seen.river_height = world.water_height_at(in_river())
	seen.river_bed = world.ground_height_at(in_river())
	seen.lake_height = world.height_at(cell("lake").top)
	var heights = [world.water_height_at(cell("meadow").top), world.height_at(Vector3(99, 0, 0))]
	seen.dry_and_off_the_map = heights.map(func(height): return null if is_nan(height) else height)
	await physics_frame
	seen.terraces = []
	for point in plan.points:
		var from = Vector3(point[0], 9, point[2])
		var ray = PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 20)
		var hit = root.world_3d.direct_space_state.intersect_ray(ray)
		seen.terraces.append([world.ground_height_at(from), hit.position.y])
	var navigation = root.world_3d.navigation_map
	var way = NavigationServer3D.map_get_path(navigation, cell("meadow").top, cell("woods").top, false)
	seen.navigated = Array(way).map(func(point): return world.cell_at(point).at).map(func(at): return [at.x, at.y])


func try_landscape():
	world.queue_free()
	world = load("res://land.glb").instantiate()
	world.position = Vector3(1, 2, 0)
	world.grid_opacity = 0.25
	game.add_child(world)
	seen.landscape = plan.points.map(func(p): return world.ground_height_at(Vector3(p[0] + 1, 0, p[2])) - 2)
	seen.drawn = world.find_children("*", "GeometryInstance3D").size()
	seen.landscape_regions = world.find_children("*", "NavigationRegion3D", true, false).size()
	await physics_frame
	await physics_frame
	var from = Vector3(plan.points[0][0] + 1, 9, plan.points[0][2])
	var ray = PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 20)
	seen.landscape_hit = root.world_3d.direct_space_state.intersect_ray(ray).position.y - 2
	var stops = [3, 4, 5].map(func(q): return world.place_of(world.map.cell(Vector2i(q, 4))))
	seen.crossing = range(41).map(func(n): return world.height_at(stops[1].lerp(stops[0 if n < 20 else 2], abs(n - 20) / 20.0)))
	seen.landscape_props = 0
	for node in world.find_children("*", "MultiMeshInstance3D"):
		seen.landscape_props += node.multimesh.instance_count
	world.overlay.set_range(world.map.movement_range(cell("start"), 2).keys())
	await picture("landscape")


func try_globe():
	world.queue_free()
	world = HexWorld.new()
	world.build = "res://globe/manifest.json"
	world.load_distance = 14
	world.lod_distance = 14
	world.entity_scenes.spawn = PackedScene.new()
	world.entity_scenes.spawn.pack(game.scout)
	var loaded = []
	world.chunk_loaded.connect(func(chunk): loaded.append([chunk.x, chunk.y]))
	root.get_camera_3d().look_at_from_position(Vector3(3 * plan.lap + 2, 14, 3), Vector3(3 * plan.lap + 2, 0, 2))
	game.add_child(world)
	while not world.is_loaded():
		await process_frame
	await picture("globe")
	var hill = world.map.cell(Vector2i(0, 1))
	var picked = world.pick(pixel_of(world.place_of(hill, root.get_camera_3d().position))).at
	seen.picked_laps_away = [picked.x, picked.y]
	seen.heights_by_lap = [-2, 0, 3].map(func(lap): return world.height_at(hill.top + Vector3(lap * plan.lap, 0, 0)))
	var gaps = range(-5, 6).filter(func(n): return world.pick(Vector2(240 + 45 * n, 200)) == null)
	seen.gaps_across_the_seam = gaps.size()
	var absent = HexWorld.new()
	absent.build = "res://absent.glb"
	Engine.print_error_messages = false
	game.add_child(absent)
	Engine.print_error_messages = true
	seen.missing = absent.error if is_nan(absent.height_at(Vector3.ZERO)) and not absent.pick(Vector2.ZERO) else ""
	seen.first_loaded = loaded[0]
	seen.near_chunks = loaded.size()
	seen.all_chunks = world.map.data.chunks.size()
	seen.entities_made = world.get_children().filter(func(node): return node.has_meta("entity")).size()
	seen.ranged = world.find_children("*_LOD1", "", true, false).map(func(node): return node.visibility_range_begin)
