float random(vec3 cell) {
	uvec3 n = uvec3(ivec3(cell)) * uvec3(1597334673u, 3812015801u, 2798796415u);
	return float((n.x ^ n.y ^ n.z) * 1597334673u) / 4294967296.0;
}

// Smooth noise from 0 to 1, with features about one unit across.
float noise(vec3 p) {
	vec3 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
	float sum = 0;
	for (int i = 0; i < 8; i++) {
		vec3 corner = vec3(i & 1, i >> 1 & 1, i >> 2);
		vec3 weight = mix(1 - t, t, corner);
		sum += weight.x * weight.y * weight.z * random(cell + corner);
	}
	return sum;
}

float layers(vec3 p) { return 0.7 * noise(p) + 0.22 * noise(2.7 * p) + 0.08 * noise(7.1 * p); }
