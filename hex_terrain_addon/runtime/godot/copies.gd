@tool
extends RefCounted
## Gathers props and tiles, and makes a MultiMesh of each model's.

const BuildFiles := preload("build_files.gd")
const MIRROR := Transform3D(Basis(Vector3.LEFT, Vector3.UP, Vector3.BACK), Vector3.ZERO)

var _block: float
var _batches := {}  # transforms, by mesh, part, mirroring, block, and whether they stay


## Copies in one square with this side are drawn together.
func _init(block := INF) -> void:
	_block = block


static func part_of(placement: Dictionary) -> String:
	return "tile" if placement.layer.rstrip("'") == "tiles" else "prop"


## The layer is the one that placed it.
func add(mesh: Mesh, part: String, layer: String, transform: Transform3D) -> void:
	var block := Vector2i((Vector2(transform.origin.x, transform.origin.z) / _block).floor())
	var key := [mesh, part, transform.basis.determinant() < 0, block, layer.rstrip("'") == "landmarks"]
	_batches.get_or_add(key, []).append(transform)


## The models are lists of meshes, by name.
func add_placements(placements: Array, models: Dictionary) -> void:
	for placement: Dictionary in placements:
		for mesh: Mesh in models.get(placement.model, []):
			add(mesh, part_of(placement), placement.layer, BuildFiles.transform_of(placement))


## An instance cannot be mirrored by itself, so mirrored copies share a node that is.
func to_nodes() -> Array[MultiMeshInstance3D]:
	var nodes: Array[MultiMeshInstance3D] = []
	for key: Array in _batches:
		var node := MultiMeshInstance3D.new()
		node.name = "%ss_%d" % [key[1], nodes.size()]
		node.set_meta("extras", {"part": key[1], "stays": key[4], "radius": _radius(_batches[key])})
		node.transform = MIRROR if key[2] else Transform3D.IDENTITY
		node.multimesh = MultiMesh.new()
		node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
		node.multimesh.mesh = key[0]
		node.multimesh.instance_count = _batches[key].size()
		node.multimesh.buffer = _buffer(_batches[key], node.transform)
		nodes.append(node)
	return nodes


## From the middle of their box to its corner. A headless import has no box of a MultiMesh.
static func _radius(transforms: Array) -> float:
	var box := AABB(transforms[0].origin, Vector3.ZERO)
	for transform: Transform3D in transforms:
		box = box.expand(transform.origin)
	return box.size.length() / 2


## As one buffer, since a headless import would not keep transforms that are set one by one.
static func _buffer(transforms: Array, mirror: Transform3D) -> PackedFloat32Array:
	var numbers := PackedFloat32Array()
	for transform: Transform3D in transforms:
		var own := mirror * transform
		for row in 3:
			numbers.append_array([own.basis.x[row], own.basis.y[row], own.basis.z[row], own.origin[row]])
	return numbers
