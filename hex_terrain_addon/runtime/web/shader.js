// The same text as the two .gdshaderinc files of these names in the Godot plug-in.

export const CELLS_GLSL = /* glsl */ `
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
`;

export const WATER_GLSL = /* glsl */ `
// Moving water, at the pace that it has in Blender. Points are in cell sizes, and times in seconds.
// A shore is the distance from land and the water's state: above 0 white, -1 still and -2 lava.

float hex_hash(vec2 corner) {
	vec2 mixed = fract(mod(corner, 256.0) * vec2(0.3719, 0.6143));
	mixed += dot(mixed, mixed.yx + 19.19);
	return fract(mixed.x * mixed.y);
}

float hex_noise(vec2 point) {
	vec2 low = floor(point);
	vec2 share = smoothstep(0.0, 1.0, point - low);
	float back = mix(hex_hash(low), hex_hash(low + vec2(1.0, 0.0)), share.x);
	return mix(back, mix(hex_hash(low + vec2(0.0, 1.0)), hex_hash(low + 1.0), share.x), share.y);
}

float hex_liveliness(vec2 shore) {
	return smoothstep(-0.55, -0.1, shore.y);
}

vec3 hex_ripple_slope(vec2 point, vec2 shore, float time) {
	vec2 slope = vec2(hex_noise(point * 3.2 + time * 0.4), hex_noise(point.yx * 4.1 - time * 0.5)) - 0.5;
	return vec3(slope.x, 0.0, slope.y) * 0.14 * hex_liveliness(shore);
}

// Foam, and how much lighter the water is. Crests grow as they near the shore.
vec2 hex_waves(vec2 point, vec2 shore, float time) {
	float swell = hex_noise(point * 0.75 + time * vec2(0.05, 0.03));
	float ripples = hex_noise(point * vec2(3.2, 5.5) + time * vec2(0.3, 0.45));
	ripples = (ripples + hex_noise(point * vec2(4.3, 6.1) - time * vec2(0.4, 0.2))) / 2.0;
	float behind = fract(shore.x / 0.42 + 1.1 * swell + 0.15 * ripples + time / 2.6);
	float near = clamp((1.27 - shore.x) / 1.17, 0.0, 1.0);
	float gaps = hex_noise(point * 1.5 + time * vec2(0.07, -0.05));
	float width = (0.38 * near + 0.5 * gaps - 0.42) * min(4.0 * near, 1.0);
	float front = smoothstep(0.0, 0.04, behind);
	float crest = smoothstep(0.0, 0.06, width - behind) * front * mix(0.35, 0.92, near);
	float wake = max(1.0 - behind / 0.75, 0.0) * front * near;
	return vec2(crest, 0.28 * wake + mix(-0.09, 0.05, swell) + 0.25 * smoothstep(0.7, 0.76, ripples));
}

// The same for a river, whose U runs across it. V goes round a circle, since it starts again.
vec2 hex_current(vec2 flow, vec2 shore, float time) {
	float turn = 6.2831853 * (1.0 - flow.y - 0.3 * time); // glTF turns V over
	float across = flow.x * 5.5;
	float streaks = hex_noise(vec2(across, 0.9 * cos(turn))) + hex_noise(vec2(across + 9.5, 0.9 * sin(turn)));
	float white = smoothstep(1.3, 1.45, streaks + 0.4 * max(shore.y, 0.0));
	return vec2(white * mix(0.4, 0.95, clamp(shore.y / 0.4, 0.0, 1.0)), mix(-0.2, 0.26, streaks / 2.0));
}

vec4 hex_water_color(vec4 color, vec2 motion, vec2 point, vec2 shore, float time) {
	float bubbles = hex_noise(point * 15.0 + time * 2.0) + hex_noise(point * 13.0 - time * 1.7);
	float churn = smoothstep(1.45, 1.6, bubbles + 0.6 * shore.y) * smoothstep(0.0, 0.1, shore.y);
	float lively = hex_liveliness(shore);
	color.rgb *= 1.0 + motion.y * lively;
	return mix(color, vec4(0.9, 0.95, 0.97, 1.0), max(motion.x, churn) * lively);
}

vec3 hex_lava_glow(vec2 point, vec2 shore, float time) {
	float heat = hex_noise(point * 2.3 + time * 0.12) * hex_noise(point * 1.1 - time * 0.09);
	return vec3(1.0, 0.25 * heat, 0.01) * heat * smoothstep(1.3, 1.7, -shore.y);
}
`;
