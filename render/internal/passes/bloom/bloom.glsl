// One step of bloom: down to half the size, or up again with what that size already holds.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
// Not a uniform block, for the reason in deform.glsl.
layout(std430) readonly buffer Bloom {
	vec2 size;
	float kept; // the share that comes from second
};
uniform sampler2D source;
uniform sampler2D second;
layout(location = 0) out vec4 result;

void main() {
	vec2 uv = gl_FragCoord.xy / size, texel = 1.0 / vec2(textureSize(source, 0));
	vec3 sum = vec3(0.0);
	for (int y = -1; y <= 1; y++) {
		for (int x = -1; x <= 1; x++) {
			vec3 tap = textureLod(source, uv + vec2(x, y) * texel, 0.0).rgb;
			// One pixel that is not a number would otherwise spread over the picture. A driver may take isnan to be false.
			bvec3 nan = greaterThan(floatBitsToUint(tap) & 0x7fffffffu, uvec3(0x7f800000u));
			sum += mix(min(tap, 6e4), vec3(0.0), nan) * float((2 - abs(x)) * (2 - abs(y))) / 16.0;
		}
	}
	result = vec4(kept > 0.0 ? mix(sum, textureLod(second, uv, 0.0).rgb, kept) : sum, 1.0);
}
