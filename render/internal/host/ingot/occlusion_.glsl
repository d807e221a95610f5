// Private: screen-space ambient occlusion, for a fragment stage.

#include "ingot/features_.glsl"
#include "ingot/frame.glsl"

// For the first sample of each pixel: the share of ambient light that reaches it, its depth as
// the sum of two numbers, and by how much the depth of the same surface may differ a pixel away.
layout(set = 1) uniform texture2D ingotOcclusionMap_;

// The share, and how far the pixel's surface is from a depth, where up to 1 is the same surface.
vec2 ingotOcclusionAt_(ivec2 pixel, float depth) {
	vec4 texel = texelFetch(sampler2D(ingotOcclusionMap_, ingotLinear_), pixel, 0);
	return vec2(texel.x, abs(texel.y + texel.z - depth) / texel.w);
}

float ingotOcclusion_(vec3 position) {
	float depth = ingotFrame_.orthographic ? ingotViewDepth(position) : 1.0 / gl_FragCoord.w;
	ivec2 pixel = ivec2(gl_FragCoord.xy);
	vec2 best = ingotOcclusionAt_(pixel, depth);
	// On an edge the first sample may be another surface's. This one is then in a neighbour: beside it, or else at a corner.
	for (int i = 0; i < 8 && best.y > 1.0; i++) {
		ivec2 offset = (ivec2(0x2246, 0x0a19) >> 2 * i & 3) - 1; // two bits for each
		vec2 other = ingotOcclusionAt_(clamp(pixel + offset, ivec2(0), ivec2(ingotResolution()) - 1), depth);
		best = other.y < best.y ? other : best;
	}
	return mix(best.x, 1.0, smoothstep(4.0, 16.0, best.y));
}
