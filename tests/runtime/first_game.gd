extends SceneTree
## Plays the script of docs/first-game.md with the mouse. See walkthroughs.py.

var game: Node3D


func _initialize():
	var picture = JSON.parse_string(OS.get_cmdline_user_args()[0]).picture
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	root.content_scale_size = Vector2i(1152, 648)
	root.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_IGNORE
	RenderingServer.render_loop_enabled = false
	await process_frame
	game = load("res://game.gd").new()
	root.add_child(game)
	await process_frame
	var start = game.here
	var seen = {"gold_at_start": start.layer("gold"), "reach": game.reach.size()}
	if picture:
		point_at(InputEventMouseMotion.new(), game.reach.keys()[-1])
		await process_frame
		await process_frame
		RenderingServer.force_draw(false, 0.4)
		root.get_texture().get_image().save_jpg(picture, 0.86)
	var next = game.reach.keys()[1]
	var click = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	point_at(click, next)
	seen.moved = game.here == next and next != start
	seen.gold = game.here.layer("gold")
	print("RESULT ", JSON.stringify(seen))
	quit()


func point_at(event, cell):
	event.position = root.get_camera_3d().unproject_position(game.world.place_of(cell))
	root.push_input(event, true)
