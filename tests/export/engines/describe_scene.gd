extends SceneTree
## Prints what the importer made of a file.


func _initialize():
	var found = []
	describe(load("res://" + JSON.parse_string(OS.get_cmdline_user_args()[0])).instantiate(), Transform3D(), found)
	print("RESULT ", JSON.stringify(found))
	quit()


func describe(node, above, found):
	var place = above * node.transform
	var entry = {"name": node.name, "class": node.get_class(), "at": listed([place.origin])[0]}
	entry["extras"] = node.get_meta("extras", {})
	if node is CollisionShape3D:
		entry["body"] = node.get_parent().name
		entry["shape"] = node.shape.get_class()
		entry["points"] = listed(place * node.shape.get_faces())
	elif node is NavigationRegion3D:
		entry["polygons"] = node.navigation_mesh.get_polygon_count()
		entry["points"] = listed(place * node.navigation_mesh.get_vertices())
	elif node is MeshInstance3D:
		entry["top"] = (place * node.get_aabb()).end.y
	found.append(entry)
	for child in node.get_children():
		describe(child, place, found)


func listed(vectors):
	var lists = []
	for vector in vectors:
		lists.append([vector.x, vector.y, vector.z])
	return lists
