@tool
extends RefCounted
## What a chunk gets as it is loaded: visibility ranges, and collision and navigation if it has none.

const Chunk := preload("chunk.gd")
const INNER := 0.6  # the share of a cell's width that its own polygon takes


## Each level of detail takes over at twice the distance of the one before.
static func set_ranges(piece: Node3D, lod_distance: float, prop_distance: float) -> void:
	var groups := {}
	for node in piece.get_children():
		var extras: Dictionary = node.get_meta("extras", {})
		if node is MeshInstance3D and extras.has("lod"):
			groups.get_or_add([extras.part, extras.chunk_i, extras.chunk_j], []).append(node)
		# Godot measures to the middle of a batch, so its radius keeps the nearest prop in sight.
		if extras.get("part") == "prop" and prop_distance and not extras.get("stays"):
			node.visibility_range_end = prop_distance + extras.get("radius", 0.0)
		elif extras.get("part") == "props" and extras.has("visible_distance"):
			node.visibility_range_end = extras.visible_distance + node.get_aabb().size.length() / 2
	for nodes: Array in groups.values():
		var levels := nodes.map(Chunk.level_of)
		if levels.min() == levels.max():
			continue
		# Godot measures to the middle of a box. With one box, one level shows at any distance.
		var box: AABB = nodes.reduce(func(all, node): return all.merge(node.get_aabb()), nodes[0].get_aabb())
		for node: MeshInstance3D in nodes:
			var level := Chunk.level_of(node)
			node.custom_aabb = box
			node.visibility_range_begin = 0.0 if level == levels.min() else lod_distance * 2 ** (level - 1)
			if level < levels.max():
				node.visibility_range_end = lod_distance * 2 ** level


static func has(piece: Node3D, type: String) -> bool:
	return not piece.find_children("*", type, false, false).is_empty()


static func add_collision(chunk: Chunk) -> void:
	var body := StaticBody3D.new()
	for node: MeshInstance3D in chunk.finest(["ground", "road", "wall"]):
		var shape := CollisionShape3D.new()
		shape.shape = node.mesh.create_trimesh_shape()
		shape.transform = node.transform
		body.add_child(shape)
	chunk.piece.add_child(body)


## A hexagon in each walkable cell, and a strip over each open edge.
static func add_navigation(piece: Node3D, map: HexMap, cells: Array) -> void:
	var mesh := NavigationMesh.new()
	var vertices := PackedVector3Array()
	var corners: Array[Vector3] = []
	for corner in 6:
		var flat := map.grid.centre(HexGrid.DIRECTIONS[corner] + HexGrid.DIRECTIONS[(corner + 1) % 6]) / 3
		corners.append(Vector3(flat.x, 0, flat.y) * INNER)
	for cell: HexCell in cells:
		if not cell.stored("can_stand"):
			continue
		var first := vertices.size()
		var centre := cell.top - Vector3(cell.shift.x, 0, cell.shift.y)
		for corner in corners:
			vertices.append(centre + corner)
		mesh.add_polygon(range(first + 5, first - 1, -1))
		for direction in 3:
			var other := map.neighbor(cell, direction)
			if not other or cell.stored("costs")[direction] < 0:
				continue
			var across := map.grid.centre(cell.at + HexGrid.DIRECTIONS[direction])
			for corner in [direction + 2, direction + 3]:
				vertices.append(Vector3(across.x, other.top.y, across.y) + corners[corner])
			var last := vertices.size() - 1
			mesh.add_polygon([first + (direction + 5) % 6, first + direction, last - 1, last])
	mesh.vertices = vertices
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	region.use_edge_connections = false
	piece.add_child(region)
