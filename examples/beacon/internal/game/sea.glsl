// A flat sea, shaded as if it were cut into triangles that rise and fall.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

uniform Sea {
	vec3 deep;    // @default(0.01, 0.1, 0.2) @color
	vec3 crest;   // @default(0.03, 0.3, 0.4) @color
	float facet;  // @default(1.8) @range(0.5, 10)
	float swell;  // @default(0.14) @range(0, 1)
	float speed;  // @default(1) @range(0, 4)
	float haze;   // @default(0.002) @range(0, 0.05)
};

// The height of a corner of the grid, from -1 to 1.
float height(vec2 corner) {
	vec2 c = mod(corner, 97);
	float t = speed * ingotTime();
	return 0.3 * sin(dot(corner, vec2(0.7, 0.4)) + t) + 0.7 * sin(c.x * c.y * 1.7 + c.x * c.x * 2.3 + c.y * 4.1 + 1.3 * t);
}

void main() {
	IngotSurface s = ingotStandardSurface();
	float away = distance(s.position, ingotCameraPosition());
	float detail = exp(-away / 90); // facets smaller than a pixel would shimmer

	vec2 grid = mat2(1, 0, -0.58, 1.15) * s.position.xz / facet;
	vec2 cell = floor(grid);
	float upper = step(1, grid.x - cell.x + grid.y - cell.y);
	float a = height(cell + upper), b = height(cell + vec2(1, 0)), c = height(cell + vec2(0, 1));
	vec2 slope = mix(vec2(b - a, c - a), vec2(a - c, a - b), upper) * swell * detail;

	s.normal = normalize(vec3(-slope.x, 1, -slope.y));
	s.baseColor = mix(deep, crest, 0.5 + detail * (a + b + c) / 6);
	s.roughness = 0.35;
	vec3 level = normalize(vec3(s.position - ingotCameraPosition()) * vec3(1, 0, 1) + vec3(0, 0, 1e-6));
	ingotOutput(mix(ingotEnvironmentLight(level, 0), ingotShade(s).rgb, exp(-pow(haze * away, 2))));
}
