// The one material of every part. A shader defines what it is, and then includes this.

// HexOverlay sets these.
uniform sampler2D hex_marks : hint_default_transparent, filter_nearest;
uniform sampler2D hex_tints : source_color, hint_default_transparent, filter_nearest;
uniform vec4 hex_to_axial = vec4(1.0, 0.0, 0.0, 1.0);
uniform vec4 hex_steps = vec4(1.0, 0.0, 0.0, 1.0);
uniform float hex_size = 1.0;
uniform bool hex_is_pointy = true;
uniform mat4 hex_from_world;
uniform float hex_grid_opacity = 0.0;
uniform float hex_water_speed = 1.0;
uniform vec3 hex_grid_color : source_color = vec3(0.08, 0.09, 0.11);
uniform vec3 hex_hover_color : source_color = vec3(1.0, 0.84, 0.37);
uniform vec3 hex_range_color : source_color = vec3(0.44, 0.76, 1.0);
uniform vec3 hex_path_color : source_color = vec3(1.0);
uniform vec3 hex_fog_color : source_color = vec3(0.06, 0.08, 0.11);

// The import sets these, from the material that the build came with.
uniform vec4 albedo_color : source_color = vec4(1.0);
uniform sampler2D albedo_texture : source_color, hint_default_white, filter_linear;
uniform sampler2D normal_texture : hint_normal, filter_linear_mipmap;
uniform sampler2D orm_texture : hint_default_white, filter_linear_mipmap;
uniform sampler2D emission_texture : source_color, hint_default_black, filter_linear_mipmap;
uniform vec3 emission : source_color = vec3(0.0);
uniform float roughness = 1.0;
uniform float metallic = 0.0;
uniform float alpha_scissor = 0.0;
uniform bool has_vertex_colors = false;
uniform bool has_normals = true;
uniform bool has_normal_texture = false;
uniform int marked_cells = 0; // see hex_overlay
uniform int flow_set = -1; // which UVs run along a river
uniform bool has_shore = false;
uniform bool is_instanced = false;

#include "cells.gdshaderinc"

varying vec2 hex_point;

#ifdef IS_WATER
#include "water.gdshaderinc"

varying vec2 hex_flow;
varying vec2 hex_shore;
#endif

// The Compatibility renderer takes a shader's colours as sRGB, and the others as linear.
vec3 to_linear(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return pow(max(color, 0.0), vec3(2.2));
#else
	return color;
#endif
}

vec3 from_linear(vec3 color) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return pow(max(color, 0.0), vec3(1.0 / 2.2));
#else
	return color;
#endif
}

void vertex() {
	mat4 model = hex_from_world * MODEL_MATRIX;
	hex_point = (model * vec4(VERTEX, 1.0)).xz;
	if (is_instanced && hex_hides_props(model[3].xz)) {
		VERTEX = vec3(0.0);
	}
#ifdef IS_WATER
	hex_shore = has_shore ? CUSTOM0.xy : vec2(1.5, 0.0);
	hex_flow = flow_set == 0 ? UV : (flow_set == 1 ? UV2 : (flow_set == 2 ? CUSTOM0.xy : CUSTOM1.xy));
#endif
}

void fragment() {
	vec4 color = albedo_color * texture(albedo_texture, UV);
	color.rgb = to_linear(color.rgb);
	if (has_vertex_colors) {
		color *= COLOR;
	}
	vec3 glow = to_linear(emission + texture(emission_texture, UV).rgb);
	vec3 facet = normalize(cross(dFdy(VERTEX), dFdx(VERTEX)));
	if (!has_normals) {
		NORMAL = dot(facet, VIEW) < 0.0 ? -facet : facet;
	}
#ifdef CUTS_OUT
	if (color.a < alpha_scissor || (marked_cells == 0 && !is_instanced && hex_hides_props(hex_point))) {
		discard;
	}
#endif
#ifdef IS_WATER
	float time = TIME * hex_water_speed;
	vec2 place = hex_point / hex_size;
	vec2 motion = flow_set < 0 ? hex_waves(place, hex_shore, time) : hex_current(hex_flow, hex_shore, time);
	NORMAL = normalize(NORMAL - mat3(VIEW_MATRIX) * hex_ripple_slope(place, hex_shore, time));
	color = hex_water_color(color, motion, place, hex_shore, time);
	glow += hex_lava_glow(place, hex_shore, time);
#else
	if (has_normal_texture) {
		// From the screen's derivatives, so that no mesh needs tangents.
		vec2 bump = texture(normal_texture, UV).rg * 2.0 - 1.0;
		vec3 across = cross(dFdy(VERTEX), NORMAL);
		vec3 down = cross(NORMAL, dFdx(VERTEX));
		vec3 along_u = across * dFdx(UV.x) + down * dFdy(UV.x);
		vec3 along_v = across * dFdx(UV.y) + down * dFdy(UV.y);
		float unit = max(max(length(along_u), length(along_v)), 1e-20) * sign(dot(across, dFdx(VERTEX)));
		vec3 tilt = (along_u * bump.x - along_v * bump.y) / unit;
		NORMAL = normalize(tilt + NORMAL * sqrt(max(1.0 - dot(bump, bump), 0.0)));
	}
#endif
	vec4 over = hex_overlay(hex_point, length(fwidth(hex_point)) / (2.0 * hex_size), marked_cells);
	vec3 marked = to_linear(over.rgb / max(over.a, 1e-4)) * over.a;
	vec4 orm = texture(orm_texture, UV);
	ALBEDO = from_linear(color.rgb * (1.0 - over.a));
	EMISSION = from_linear(glow * (1.0 - over.a) + marked);
	SPECULAR = 0.5 * (1.0 - over.a);
	ROUGHNESS = roughness * orm.g;
	METALLIC = metallic * orm.b;
#ifdef IS_CLEAR
	ALPHA = mix(color.a, 1.0, over.a);
#endif
}
