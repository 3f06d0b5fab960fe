@tool
extends EditorPlugin
## Gives each Hex Terrain build its import options, just before Godot imports it.

const IMPORT_SCRIPT := "res://addons/hex_terrain/import_build.gd"
const BuildFiles := preload("build_files.gd")
const OPTIONS := {
	"import_script/path": IMPORT_SCRIPT,
	"meshes/generate_lods": false,  # Godot's own levels open seams
	"meshes/force_disable_compression": true,  # and compression moves a chunk's border
	"meshes/ensure_tangents": false,
	"meshes/create_shadow_meshes": false,
	"gltf/embedded_image_handling": 3,  # uncompressed, or swatches of colour would bleed
}

var _gltf := GltfExtensions.new()


## Godot refuses a file that needs quantized normals, though it can read them.
class GltfExtensions:
	extends GLTFDocumentExtension

	func _get_supported_extensions() -> PackedStringArray:
		return ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing"]


func _enter_tree() -> void:
	GLTFDocument.register_gltf_document_extension(_gltf)
	var files := EditorInterface.get_resource_filesystem()
	files.resources_reimporting.connect(_set_options)
	files.resources_reimported.connect(_refresh_worlds)
	files.filesystem_changed.connect(_refresh_worlds)
	files.sources_changed.connect(_refresh_worlds.unbind(1))
	_set_options_under("res://")  # builds that were there before the plug-in


func _exit_tree() -> void:
	GLTFDocument.unregister_gltf_document_extension(_gltf)


func _refresh_worlds(imported := PackedStringArray()) -> void:
	get_tree().call_group.call_deferred("hex_worlds", "reload_if_changed", imported)


func _set_options_under(folder: String) -> void:
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return
	_set_options(Array(DirAccess.get_files_at(folder)).map(folder.path_join))
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			_set_options_under(folder.path_join(child))


## Only once, so that what the user then changes in the Import dock stays.
func _set_options(paths: PackedStringArray) -> void:
	for path in paths:
		if path.get_extension() not in ["glb", "gltf"] or not BuildFiles.data_of(path):
			continue
		var config := ConfigFile.new()
		if config.load(path + ".import") != OK:
			config.set_value("remap", "importer", "scene")
		if config.get_value("params", "import_script/path", ""):
			continue
		for option: String in OPTIONS:
			config.set_value("params", option, OPTIONS[option])
		config.save(path + ".import")
