// Hexagonal stone tiles, inlaid with a brass dial, in a pool of light.

#pragma stage vertex
#include "ingot/standard_vertex.glsl"

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

layout(set = 2, binding = 0) uniform Floor {
	vec3 stone; // @default(0.15, 0.18, 0.23) @color
	vec3 brass; // @default(0.75, 0.4, 0.08) @color
	vec3 haze;  // @default(0.03, 0.045, 0.075) @color
	float tile; // @default(1.1) @range(0.2, 5)
	float ring; // @default(4.5) @range(1, 50)
};

// How much of a pixel a line covers, given the distance to its middle. Far lines fade instead of flickering.
float line(float away, float width, float pixel) {
	return clamp((min(away + pixel / 2, width / 2) - max(away - pixel / 2, -width / 2)) / pixel, 0.0, 1.0);
}

// Hexagons are two rectangular grids, one shifted by half a cell: the nearer centre wins.
vec2 nearestCenter(vec2 p) {
	const vec2 cell = vec2(1.0, sqrt(3.0));
	vec2 a = round(p / cell) * cell, b = (floor(p / cell) + 0.5) * cell;
	return distance(p, a) < distance(p, b) ? a : b;
}

void main() {
	IngotSurface s = ingotStandardSurface();
	vec2 p = s.position.xz;
	float radius = length(p);
	float pixel = max(0.7 * length(fwidth(p)), 1e-5);

	vec2 center = nearestCenter(p / tile);
	vec2 inside = abs(p / tile - center);
	float toEdge = tile * (0.5 - max(inside.x, dot(inside, vec2(0.5, sqrt(0.75)))));
	float shade = fract(dot(center, vec2(0.7548777, 0.5698403)) + 0.37 * center.x * center.y);
	float joint = line(toEdge, 0.035, pixel);
	vec3 color = stone * mix(0.8, 1.15, shade) * (1.0 - 0.65 * joint);

	// The dial: a dark band between two rings, with a tick every three degrees.
	float across = max(fwidth(radius), 1e-5), band = 0.07 * ring, fromBand = radius - ring - band / 2;
	float turn = atan(p.y, p.x + 1e-9) * 120.0 / radians(360.0);
	float toTick = abs(fract(turn + 0.5) - 0.5) * radius * radians(3.0);
	float tickLength = mod(round(turn), 10.0) == 0.0 ? band : 0.35 * band;
	float metal = line(abs(fromBand) - band / 2, 0.12 * band, across);
	metal = max(metal, line(toTick, 0.1 * band, pixel) * line(fromBand, tickLength, across));
	color = mix(color, 0.3 * stone, line(fromBand, band, across));

	s.baseColor *= mix(color, brass, metal);
	s.metallic = 0.5 * metal;
	s.roughness = mix(0.55 + 0.2 * shade, 0.35, metal);

	vec4 lit = ingotShade(s);
	ingotOutput(vec4(mix(lit.rgb, haze, smoothstep(0.7 * ring, 3.6 * ring, radius)), lit.a));
}
