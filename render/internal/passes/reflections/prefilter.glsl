// Blurs a cube by the GGX lobe of one roughness, into an octahedral map with a border for the filter.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/lobe_.glsl"

// Not a uniform block, for the reason in deform.glsl.
layout(std430) readonly buffer Prefilter {
	float side;
	float roughness; // 0 stands for the least that a surface has
	uint samples;
};
uniform samplerCube source;
layout(location = 0) out vec4 result;

// The inverse of the mapping in ingot/reflections_.glsl. Past an edge, the map goes on from that edge's other half.
vec3 direction(vec2 at) {
	at = abs(at.x) > 1.0 ? vec2(2.0 * sign(at.x) - at.x, -at.y) : at;
	at = abs(at.y) > 1.0 ? vec2(-at.x, 2.0 * sign(at.y) - at.y) : at;
	float y = 1.0 - abs(at.x) - abs(at.y);
	at = y < 0.0 ? (1.0 - abs(at.yx)) * sign(at) : at;
	return normalize(vec3(at.x, y, at.y));
}

void main() {
	// Cameras are right-handed and a cube's faces are not, so the cube holds the world with Z reversed.
	vec3 normal = direction((2.0 * gl_FragCoord.xy / side - 1.0) * 16.0 / 15.0) * vec3(1.0, 1.0, -1.0);
	if (roughness == 0.0) {
		result = textureLod(source, normal, 0.0);
		return;
	}
	vec3 east = normalize(cross(abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal));
	mat3 basis = mat3(east, cross(normal, east), normal);
	float perRadian = float(textureSize(source, 0).x) / 1.45;
	vec4 sum = vec4(0.0);
	for (uint i = 0; i < samples; i++) {
		vec4 s = ingotLobeSample_(i, samples, mix(0.045, 1.0, roughness));
		sum += vec4(textureLod(source, basis * s.xyz, max(log2(sqrt(s.w) * perRadian) + 0.5, 0.0)).rgb, 1.0) * s.z;
	}
	result = sum / sum.a;
}
