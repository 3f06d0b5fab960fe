# Godot 3: prints what the importer made of map.glb, as one line of JSON.
extends SceneTree


func _init():
	var found = []
	describe(load("res://map.glb").instance(), Transform(), found)
	found[0]["minor_version"] = Engine.get_version_info()["minor"]
	print("SCENE ", to_json(found))
	quit()


func describe(node, above, found):
	var place = above * node.transform
	var entry = {"name": node.name, "class": node.get_class(), "at": listed([place.origin])[0]}
	if node is MeshInstance:
		var colors = []
		var in_mesh = node.mesh.surface_get_arrays(0)[Mesh.ARRAY_COLOR]
		for color in in_mesh if in_mesh else []:
			colors.append([color.r, color.g, color.b])
		var material = node.mesh.surface_get_material(0)
		entry["colors"] = colors
		entry["has_texture"] = material.albedo_texture != null
		entry["shows_colors"] = material.vertex_color_use_as_albedo
		entry["takes_them_as_srgb"] = material.vertex_color_is_srgb
	elif node is CollisionShape:
		entry["body"] = node.get_parent().name
		entry["shape"] = node.shape.get_class()
		entry["points"] = listed(place.xform(node.shape.get_faces()))
	elif node is NavigationMeshInstance:
		entry["polygons"] = node.navmesh.get_polygon_count()
		entry["points"] = listed(place.xform(node.navmesh.vertices))
	found.append(entry)
	for child in node.get_children():
		if child is Spatial:
			describe(child, place, found)


func listed(vectors):
	var lists = []
	for vector in vectors:
		lists.append([vector.x, vector.y, vector.z])
	return lists
