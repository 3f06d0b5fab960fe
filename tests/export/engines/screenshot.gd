extends SceneTree
## Saves a picture of an imported scene, and prints the renderer that drew it. See view.py.


func _initialize():
	var plan = JSON.parse_string(OS.get_cmdline_user_args()[0])
	var viewport = SubViewport.new()
	viewport.size = Vector2i(plan.size[0], plan.size[1])
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(viewport)

	var scene = load("res://" + plan.file).instantiate()
	viewport.add_child(scene)
	for node in scene.find_children("*", "MeshInstance3D"):
		var extras = node.get_meta("extras", {})
		if plan.level != null and extras.has("lod"):
			node.visible = extras.lod == plan.level

	var camera = Camera3D.new()
	camera.fov = plan.fov
	camera.transform = Transform3D(Basis(), vector(plan.eye)).looking_at(vector(plan.target))
	camera.near = vector(plan.eye).distance_to(vector(plan.target)) / 20
	camera.far = camera.near * 400
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.environment.background_color = Color("dde4ea")
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	camera.environment.ambient_light_energy = 0.45 if plan.sun else 1.0
	camera.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	viewport.add_child(camera)
	if plan.sun:
		var sun = DirectionalLight3D.new()
		sun.light_energy = 0.75
		sun.basis = Basis.looking_at(Vector3(2, -2.5, -1))
		viewport.add_child(sun)

	for frame in 3:
		await RenderingServer.frame_post_draw
	viewport.get_texture().get_image().save_png("res://" + plan.picture)
	print("RESULT ", JSON.stringify(RenderingServer.get_current_rendering_method()))
	quit()


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])
