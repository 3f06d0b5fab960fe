@tool
extends EditorScenePostImport
## Flattens an imported build into few nodes. A single-file build becomes a HexWorld.

const BuildFiles := preload("build_files.gd")
const Copies := preload("copies.gd")
const Materials := preload("materials.gd")
const BLOCK := 56.0  # copies within this many cell sizes are drawn together
const SOLID := ["collider", "deck", "barrier"]

var _materials := Materials.new()
var _piece: Node3D
var _copies: Copies
var _models := {}  # of GPU instances, which Godot does not read: lists of meshes, by name


func _post_import(scene: Node) -> Object:
	var path := get_source_file()
	var data_path := BuildFiles.data_of(path)
	var is_whole := not data_path.ends_with("/manifest.json")
	var data := BuildFiles.read_header(data_path) if is_whole and data_path else {}
	_piece = Node3D.new()
	_piece.name = "Build"
	_copies = Copies.new(BLOCK * data.grid.cell_size if data.has("grid") else INF)
	_models = {}
	var source_name := scene.name
	for child in scene.get_children():
		_take(child, Transform3D.IDENTITY)
	scene.free()
	_copies.add_placements(data.get("placements", []), _models)
	for node in _copies.to_nodes():
		_materials.dress(node.multimesh.mesh, node.get_meta("extras").part)
		_piece.add_child(node)
	var root := _piece
	if is_whole:
		root = HexWorld.new()
		root.name = source_name
		root.build = path
		root.add_child(_piece)
	for node in root.find_children("*", "", true, false):
		node.owner = root
	return root


func _take(node: Node3D, parent: Transform3D, layer := "") -> void:
	layer = node.get_meta("extras", {}).get("layer", layer)
	var transform := parent * node.transform
	var kind := node.name.get_slice("_", 0)
	var part: String = node.get_meta("extras", {}).get("part", "")
	if node is StaticBody3D or node is NavigationRegion3D or kind == "model":
		_keep(node.duplicate(), transform)
	elif node is MeshInstance3D and (part in SOLID or part == "navmesh"):
		_keep(_made_solid(node) if part in SOLID else _made_walkable(node), transform)
	elif node is MeshInstance3D and part:
		_materials.dress(node.mesh, part)
		_keep(node.duplicate(), transform)
	elif node is MeshInstance3D and kind in ["props", "tiles"]:
		var words := node.name.split("_")  # props, i, j, model, number
		var meshes := [node] + node.get_children()
		_models["model_%s_%s" % [words[3], words[4]]] = meshes.map(func(each): return each.mesh)
	else:
		if node is MeshInstance3D:
			_copies.add(node.mesh, "tile" if kind == "tile" else "prop", layer, transform)
		for child in node.get_children():
			_take(child, transform, layer)


func _keep(node: Node3D, transform: Transform3D) -> void:
	node.transform = transform
	_piece.add_child(node, true)


# Without the Godot preset, these two come as plain meshes.
static func _made_solid(source: MeshInstance3D) -> StaticBody3D:
	var body := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	body.name = source.name
	shape.shape = source.mesh.create_trimesh_shape()
	body.add_child(shape, true)
	return body


static func _made_walkable(source: MeshInstance3D) -> NavigationRegion3D:
	var region := NavigationRegion3D.new()
	region.name = source.name
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.create_from_mesh(source.mesh)
	region.use_edge_connections = false  # it has not drawn back from closed edges
	return region
