// Draws the overlay from its two textures. Points are the x and z of the build.
const int HEX_HOVER = 1;
const int HEX_RANGE = 2;
const int HEX_PATH = 4;
const int HEX_CLEARED = 8;
const int HEX_PRESENT = 16;
const int HEX_WET = 32;

struct HexCell {
	vec2 centre;
	ivec2 texel;
	int flags;
	float fog;
};

// One of the four cells round a point.
HexCell hex_around(vec2 point, int which) {
	vec2 cell = floor(vec2(dot(point, hex_to_axial.xy), dot(point, hex_to_axial.zw)));
	cell += vec2(float(which & 1), float(which >> 1));
	vec2 shear = hex_is_pointy ? vec2(floor(cell.y / 2.0), 0.0) : vec2(0.0, floor(cell.x / 2.0));
	ivec2 texel = ivec2(mod(cell + shear + 0.5, vec2(textureSize(hex_marks, 0))));
	vec4 marks = texelFetch(hex_marks, texel, 0);
	vec2 shift = (marks.ba * 255.0 - 128.0) / 127.0 * hex_size;
	vec2 centre = cell.x * hex_steps.xy + cell.y * hex_steps.zw + shift;
	return HexCell(centre, texel, int(marks.r * 255.0 + 0.5), marks.g);
}

HexCell hex_nearest(vec2 point) {
	HexCell best = hex_around(point, 0);
	for (int which = 1; which < 4; which++) {
		HexCell other = hex_around(point, which);
		if (distance(other.centre, point) < distance(best.centre, point)) {
			best = other;
		}
	}
	return best;
}

bool hex_hides_props(vec2 point) {
	HexCell cell = hex_nearest(point);
	return (cell.flags & HEX_CLEARED) != 0 || cell.fog > 0.75;
}

// Colours here are multiplied by their alpha.
vec4 hex_over(vec4 below, vec3 color, float alpha) {
	return mix(below, vec4(color, 1.0), alpha);
}

float hex_line(float gap, float width, float pixel) {
	return (1.0 - smoothstep(width - pixel, width + pixel, gap)) * min(1.5 * width / pixel, 1.0);
}

// The pixel's size is in cell sizes. Marks are 0: left out, 1: on dry cells, 2: on all.
vec4 hex_overlay(vec2 point, float pixel, int marks) {
	HexCell cells[4];
	HexCell own = hex_around(point, 0);
	cells[0] = own;
	for (int which = 1; which < 4; which++) {
		cells[which] = hex_around(point, which);
		if (distance(cells[which].centre, point) < distance(own.centre, point)) {
			own = cells[which];
		}
	}
	vec4 tint = texelFetch(hex_tints, own.texel, 0);
	float from_centre = distance(own.centre, point) / hex_size;
	vec3 gaps = vec3(1.0); // to the edge of the cell, of the range and of the territory
	vec2 fog = vec2(own.fog, 1.0);
	for (int which = 0; which < 4; which++) {
		HexCell other = cells[which];
		vec2 across = other.centre - own.centre;
		if (length(across) < 0.01 * hex_size) {
			continue;
		}
		float gap = dot(own.centre + across / 2.0 - point, normalize(across)) / hex_size;
		bool ends_range = ((own.flags ^ other.flags) & HEX_RANGE) != 0;
		bool ends_tint = tint.a > 0.0 && distance(texelFetch(hex_tints, other.texel, 0), tint) > 0.001;
		gaps = min(gaps, vec3(gap, ends_range ? gap : 1.0, ends_tint ? gap : 1.0));
		if ((other.flags & HEX_PRESENT) != 0) {
			fog += vec2(other.fog, 1.0) * (1.0 - smoothstep(0.0, 0.3, gap));
		}
	}
	vec4 color = vec4(0.0);
	bool is_marked = marks == 2 || (marks == 1 && (own.flags & HEX_WET) == 0);
	if (is_marked) {
		color = hex_over(color, hex_grid_color, hex_grid_opacity * hex_line(gaps.x, 0.02, pixel));
		if (tint.a > 0.0) {
			color = hex_over(color, tint.rgb, max(tint.a, 0.9 * hex_line(gaps.z, 0.09, pixel)));
		}
	}
	// Light is linear, so half of it would hardly look darker.
	color = hex_over(color, hex_fog_color, 1.0 - pow(max(1.0 - fog.x / fog.y, 1e-5), 2.0));
	if (is_marked && (own.flags & HEX_RANGE) != 0) {
		color = hex_over(color, hex_range_color, max(0.16, 0.9 * hex_line(gaps.y, 0.07, pixel)));
	}
	if (is_marked && (own.flags & HEX_PATH) != 0) {
		color = hex_over(color, hex_grid_color, 0.6 * hex_line(from_centre, 0.22, pixel));
		color = hex_over(color, hex_path_color, hex_line(from_centre, 0.17, pixel));
	}
	if (is_marked && (own.flags & HEX_HOVER) != 0) {
		color = hex_over(color, hex_hover_color, max(0.15, hex_line(gaps.x, 0.1, pixel)));
	}
	return color;
}
