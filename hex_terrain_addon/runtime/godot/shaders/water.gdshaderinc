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
