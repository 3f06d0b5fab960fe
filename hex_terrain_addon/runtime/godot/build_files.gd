@tool
extends RefCounted
## Finds and reads a build's data.

const VERSION := 1
const HEADER := ["grid", "space", "terrains", "layers", "entities"]


## The .data.json or manifest.json that a mesh file belongs to, or "".
static func data_of(path: String) -> String:
	if FileAccess.file_exists(path.get_basename() + ".data.json"):
		return path.get_basename() + ".data.json"
	var manifest := path.get_base_dir().path_join("manifest.json")
	var is_piece := path.get_file().begins_with("chunk_") or path.get_file().begins_with("models")
	if not is_piece or not FileAccess.file_exists(manifest):
		return ""
	var opening := FileAccess.open(manifest, FileAccess.READ).get_buffer(256)
	return manifest if "hex-terrain-chunks" in opening.get_string_from_utf8() else ""


## The file's contents, or only {"error": why}.
static func read(path: String) -> Dictionary:
	if not FileAccess.file_exists(path):
		return {"error": "%s is missing: build with --preset godot" % path}
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(path)) != OK:
		return {"error": "%s is cut short, or is not JSON (%s)" % [path, json.get_error_message()]}
	if json.data is not Dictionary:
		return {"error": "%s is not the data of a Hex Terrain build" % path}
	return json.data


## The same, for a .data.json or a manifest.json.
static func read_header(path: String) -> Dictionary:
	var data := read(path)
	if data.has("error"):
		return data
	var version: float = data.version if data.get("version") is float else 0.0
	if version > VERSION:
		return {"error": "%s is of version %d, newer than this plug-in: update it" % [path, version]}
	if version != VERSION or not data.has_all(HEADER) or not (data.has("cells") or data.has("chunks")):
		return {"error": "%s is not the data of a Hex Terrain build" % path}
	if data.space.up != "y" or data.space.handedness != "right":
		return {"error": "%s has another engine's axes: build with --preset godot" % path}
	return data


static func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


## Of a placement or an entity.
static func transform_of(placed: Dictionary) -> Transform3D:
	var turn: Array = placed.rotation
	var basis := Basis(Quaternion(turn[0], turn[1], turn[2], turn[3]).normalized())
	return Transform3D(basis * Basis.from_scale(vector(placed.scale)), vector(placed.position))
