@tool
extends RefCounted
## Swaps the materials that a build comes with for ones that show the overlay.

const SOLID := preload("shaders/solid.gdshader")
const CUT_OUT := preload("shaders/cut_out.gdshader")
const CLEAR := preload("shaders/clear.gdshader")
const WATER := preload("shaders/water.gdshader")
const MARKS := {"ground": 1, "road": 1, "water": 2, "river": 2, "tile": 2}  # see hex_overlay

var _made := {}


## A material that the user has put in place of an imported one is left alone, if it is a shader.
func dress(mesh: ArrayMesh, part: String) -> void:
	for surface in mesh.get_surface_count():
		var original := mesh.surface_get_material(surface) as BaseMaterial3D
		if original:
			var key := [original, part, mesh.surface_get_format(surface)]
			if not _made.has(key):
				_made[key] = _converted(original, part, key[2])
			mesh.surface_set_material(surface, _made[key])


static func _converted(original: BaseMaterial3D, part: String, format: int) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.resource_name = original.resource_name
	material.shader = _shader_for(original, part)
	var is_cut := original.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	var parameters := {
		"albedo_color": original.albedo_color,
		"albedo_texture": original.albedo_texture,
		"normal_texture": original.normal_texture,
		"orm_texture": original.roughness_texture,
		"emission_texture": original.emission_texture,
		"emission": original.emission if original.emission_enabled else Color.BLACK,
		"roughness": original.roughness,
		"metallic": original.metallic,
		"alpha_scissor": original.alpha_scissor_threshold if is_cut else 0.0,
		"has_vertex_colors": format & Mesh.ARRAY_FORMAT_COLOR != 0,
		"has_normals": format & Mesh.ARRAY_FORMAT_NORMAL != 0,
		"has_normal_texture": original.normal_enabled,
		"marked_cells": MARKS.get(part, 0),
		"is_instanced": part == "prop",
	}
	var sets := _uv_sets(format)
	parameters.has_shore = sets >= 4
	if part == "river":
		# A texture has the first set. A lightmap has the second, and moves the flow to the last.
		var flow_set := 0 if not original.albedo_texture else 1 if sets in [1, 4] else sets - 1
		parameters.flow_set = flow_set if flow_set < sets else -1
	for uniform: String in parameters:
		material.set_shader_parameter(uniform, parameters[uniform])
	return material


static func _shader_for(original: BaseMaterial3D, part: String) -> Shader:
	if part in ["water", "river"]:
		return WATER
	if part == "props" or original.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		return CUT_OUT
	return SOLID if original.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED else CLEAR


## Godot puts the third set and those after it in custom arrays, two in each.
static func _uv_sets(format: int) -> int:
	if format & Mesh.ARRAY_FORMAT_CUSTOM1:
		return 5
	if format & Mesh.ARRAY_FORMAT_CUSTOM0:
		var layout := format >> Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT & Mesh.ARRAY_FORMAT_CUSTOM_MASK
		return 4 if layout == Mesh.ARRAY_CUSTOM_RGBA_FLOAT else 3
	return 2 if format & Mesh.ARRAY_FORMAT_TEX_UV2 else 1 if format & Mesh.ARRAY_FORMAT_TEX_UV else 0
