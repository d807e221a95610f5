// Private: reflection probes.

#include "ingot/features_.glsl"

struct IngotReflection_ {
	vec4 toBox[3]; // the rows of a rigid matrix
	vec3 extent;
	float perBlend;
	vec3 eye; // in the box, from which it was captured
	float layer;
};

// The smallest come first.
layout(set = 1, std430) readonly buffer IngotReflections { IngotReflection_ items[]; } ingotReflections_;
// Each layer is an octahedral map in its box's axes. Roughness rises evenly from level to level, from the least that a surface has.
layout(set = 1) uniform texture2DArray ingotReflectionMaps_;

// Box projection, which a rough surface needs less of. Each probe covers what the smaller ones leave, and light keeps the rest.
vec3 ingotReflected_(vec3 position, vec3 peak, float roughness, vec3 light) {
	const float levels = 5.0, smoothest = 0.045, inner = 15.0 / 16.0; // of a map, within its border
	float level = (roughness - smoothest) / (1.0 - smoothest) * (levels - 1.0);
	vec3 sum = vec3(0.0);
	float left = 1.0;
	for (int i = 0; i < ingotReflections_.items.length() && left > 0.0; i++) {
		IngotReflection_ probe = ingotReflections_.items[i];
		mat3x4 toBox = mat3x4(probe.toBox[0], probe.toBox[1], probe.toBox[2]);
		vec3 p = vec4(position, 1.0) * toBox, within = clamp(p, -probe.extent, probe.extent);
		float share = 1.0 - smoothstep(0.0, 1.0, distance(p, within) * probe.perBlend);
		if (share > 0.0) {
			vec3 ray = vec4(peak, 0.0) * toBox;
			vec3 toWalls = (probe.extent - within * sign(ray)) / max(abs(ray), 1e-9);
			vec3 d = within + ray * min(toWalls.x, min(toWalls.y, toWalls.z)) - probe.eye;
			d = mix(d * inversesqrt(max(dot(d, d), 1e-12)), ray, roughness * roughness);
			vec2 at = d.xz / max(abs(d.x) + abs(d.y) + abs(d.z), 1e-9);
			at = d.y < 0.0 ? (1.0 - abs(at.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(at, vec2(0.0))) : at;
			sum += left * share * textureLod(sampler2DArray(ingotReflectionMaps_, ingotLinear_), vec3(0.5 + 0.5 * inner * at, probe.layer), level).rgb;
			left *= 1.0 - share;
		}
	}
	return sum + left * light;
}
