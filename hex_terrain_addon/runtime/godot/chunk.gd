@tool
extends RefCounted
## One chunk of a per-chunk build, or the whole of a single-file one.

enum Stage { AWAY, ASKED, GROUND, WHOLE, FAILED }

const BuildFiles := preload("build_files.gd")
const SURFACES := ["ground", "road", "water", "river", "tile"]
const RAY_LENGTH := 1000.0  # of a direction: the test for a hit overlooks small triangles otherwise

var entry: Dictionary
var stage := Stage.AWAY
var bounds: AABB
var distance := INF
## Its nodes, in whichever lap of a map that wraps is nearest.
var piece: Node3D

var _repeats: Array[Node3D] = []
var _surfaces := []  # each a part, its mesh, the inverse of its transform, and its box


func _init(manifest_entry: Dictionary = {"entities": []}) -> void:
	entry = manifest_entry
	if entry.has("bounds"):
		bounds = AABB(BuildFiles.vector(entry.bounds.min), Vector3.ZERO)
		bounds = bounds.expand(BuildFiles.vector(entry.bounds.max))


static func part_of(node: Node) -> String:
	return node.get_meta("extras", {}).get("part", "")


static func level_of(node: Node) -> int:
	return node.get_meta("extras", {}).get("lod", 0)


## The nodes of the finest level that there is of these parts.
func finest(parts: Array) -> Array:
	var nodes := piece.get_children().filter(func(n): return n is MeshInstance3D and part_of(n) in parts)
	var levels := nodes.map(level_of)
	return nodes.filter(func(node): return level_of(node) == levels.min())


func set_piece(nodes: Node3D) -> void:
	piece = nodes
	_surfaces = []
	for node: MeshInstance3D in finest(SURFACES):
		var box := node.transform * node.get_aabb()
		_surfaces.append([part_of(node), node.mesh, node.transform.affine_inverse(), box.grow(0.01)])
		bounds = bounds.merge(box) if bounds.has_surface() else box


## Shows it at each of these distances along x. The first is that of the nodes themselves.
func show_at(shifts: Array) -> void:
	piece.position.x = shifts[0]
	while _repeats.size() > shifts.size() - 1:
		_repeats.pop_back().queue_free()
	while _repeats.size() < shifts.size() - 1:
		_repeats.append(piece.duplicate(0))
		piece.get_parent().add_child(_repeats[-1], false, Node.INTERNAL_MODE_BACK)
	for index in _repeats.size():
		_repeats[index].position.x = shifts[index + 1]


func drop_repeats() -> void:
	if piece:
		show_at([piece.position.x])


## An imported scene's own nodes are left in it.
func unload() -> void:
	drop_repeats()
	if piece and not piece.owner:
		piece.queue_free()
	piece = null
	_surfaces = []
	stage = Stage.AWAY


## The shifts along x at which it is shown.
func shifts() -> Array:
	return ([piece] + _repeats).map(func(node): return node.position.x) if piece else []


## How far a ray goes to the first triangle of these parts, or INF.
func cast(from: Vector3, direction: Vector3, parts: Array) -> float:
	var least := INF
	for surface: Array in _surfaces:
		if surface[0] in parts and surface[3].intersects_ray(from, direction) != null:
			var inverse: Transform3D = surface[2]
			var triangles: TriangleMesh = surface[1].generate_triangle_mesh()  # Godot keeps it
			var hit := triangles.intersect_ray(inverse * from, inverse.basis * direction * RAY_LENGTH)
			if hit:
				least = minf(least, from.distance_to(inverse.affine_inverse() * hit.position))
	return least
