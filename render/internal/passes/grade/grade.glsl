// Looks each pixel up in a colour table, as asset.ColorTable's Apply does.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
layout(std430) readonly buffer Grade {
	vec3 curveMin;
	int curveSize;
	vec3 curveMax;
	int gridSize;
	vec3 gridMin;
	float strength;
	vec3 gridMax;
};
layout(std430) readonly buffer Entries { vec4 entries[]; }; // the curve's, and then the grid's
uniform sampler2D source;
layout(location = 0) out vec4 result;

vec3 encode(vec3 c) { return mix(12.92 * c, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308))); }
vec3 decode(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }

ivec3 locate(vec3 c, vec3 low, vec3 high, int size, out vec3 share) {
	vec3 at = clamp((c - low) / (high - low), 0.0, 1.0) * float(size - 1);
	ivec3 cell = clamp(ivec3(at), 0, size - 2);
	share = at - vec3(cell);
	return cell;
}

vec3 curve(vec3 c) {
	vec3 share;
	ivec3 i = locate(c, curveMin, curveMax, curveSize, share);
	return mix(vec3(entries[i.r].r, entries[i.g].g, entries[i.b].b), vec3(entries[i.r + 1].r, entries[i.g + 1].g, entries[i.b + 1].b), share);
}

// Tetrahedral interpolation, which takes greys from the grid's greys alone.
vec3 grid(vec3 c) {
	vec3 s;
	ivec3 cell = locate(c, gridMin, gridMax, gridSize, s), stride = ivec3(1, gridSize, gridSize * gridSize);
	int near = curveSize + cell.r + cell.g * stride.g + cell.b * stride.b, far = near + stride.r + stride.g + stride.b;
	float most = max(max(s.r, s.g), s.b), least = min(min(s.r, s.g), s.b), middle = s.r + s.g + s.b - most - least;
	int first = s.r == most ? stride.r : s.g == most ? stride.g : stride.b, last = s.b == least ? stride.b : s.g == least ? stride.g : stride.r;
	return entries[near].rgb * (1.0 - most) + entries[near + first].rgb * (most - middle) + entries[far - last].rgb * (middle - least) + entries[far].rgb * least;
}

void main() {
	vec3 shown = encode(clamp(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 1.0)), graded = shown;
	if (curveSize > 0) {
		graded = curve(graded);
	}
	if (gridSize > 0) {
		graded = grid(graded);
	}
	result = vec4(decode(mix(shown, clamp(graded, 0.0, 1.0), strength)), 1.0);
}
