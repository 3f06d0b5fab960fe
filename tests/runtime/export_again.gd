@tool
extends EditorPlugin
## Opens game.tscn in the editor, puts a newer build in the old one's place, and says what changed.


func _enter_tree():
	if "export_again" in OS.get_cmdline_user_args():
		run.call_deferred()


func run():
	var files = EditorInterface.get_resource_filesystem()
	await get_tree().create_timer(0.5).timeout
	while files.is_scanning():
		await get_tree().process_frame
	EditorInterface.open_scene_from_path("res://game.tscn")
	var states = [state()]
	for name in DirAccess.get_files_at("res://.newer"):
		DirAccess.copy_absolute("res://.newer/" + name, "res://" + name)
	files.scan_sources()
	await files.resources_reimported
	await get_tree().create_timer(0.5).timeout
	states.append(state())
	EditorInterface.save_scene()
	print("RESULT ", JSON.stringify(states))
	get_tree().quit()


func state():
	var scene = EditorInterface.get_edited_scene_root()
	var worlds = [scene.get_node("Dragged"), scene.get_node("Named")]
	return worlds.map(
		func(world): return [world.map.cells.size(), world.height_at(Vector3.ZERO), world.has_node("Mine")]
	)
