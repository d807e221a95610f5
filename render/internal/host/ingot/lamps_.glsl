// Private: point and spot lights. The including file defines ingotReflectance_.

#include "ingot/features_.glsl"
#include "ingot/lamp_shadows_.glsl"

struct IngotLight_ {
	vec3 position;
	float inverseRangeSq;
	vec3 color;
	float coneOffset;
	vec3 cone;
};

layout(set = 1, std430) readonly buffer IngotLights { IngotLight_ items[]; } ingotLights_;
layout(set = 1, std430) readonly buffer IngotClusters { uint items[]; } ingotClusters_;

uint ingotInAll_(uvec3 at) { return ingotClusters_.items[at.x] & ingotClusters_.items[at.y] & ingotClusters_.items[at.z]; }

// A point or spot light, which fades as in KHR_lights_punctual.
vec3 ingotLamp_(IngotSurface s, vec3 toEye, uint index) {
	IngotLight_ light = ingotLights_.items[index];
	vec3 toLight = light.position - s.position;
	float distanceSq = max(dot(toLight, toLight), 1e-6), share = distanceSq * light.inverseRangeSq;
	if (share >= 1.0 || !ingotTakesLight_(s, toLight)) {
		return vec3(0.0);
	}
	toLight *= inversesqrt(distanceSq);
	float cone = clamp(light.coneOffset - dot(light.cone, toLight), 0.0, 1.0);
	float reaching = cone * cone * (1.0 - share * share) / distanceSq;
	if (ingotHasLampShadows_) {
		if (cone > 0.0) {
			reaching *= ingotLampVisibility_(index, s.position - light.position, s.faceNormal_, dot(toLight, s.faceNormal_));
		}
		if (reaching == 0.0) {
			return vec3(0.0);
		}
	}
	return light.color * reaching * ingotReflectance_(s, toEye, toLight);
}

// The lights of the surface's cluster.
vec3 ingotLamps_(IngotSurface s, vec3 toEye) {
	vec3 sum = vec3(0.0);
	uint words = ingotFrame_.lightWords, slabs = ingotFrame_.slabs;
	if (words == 0) {
		return sum;
	}
	vec3 p = s.position - ingotFrame_.cameraPosition, right = ingotFrame_.right, up = ingotFrame_.up;
	float depth = dot(p, ingotFrame_.forward);
	vec2 across = vec2(dot(p, right) / dot(right, right), dot(p, up) / dot(up, up)) / (ingotFrame_.orthographic ? 1.0 : max(depth, 1e-9));
	vec3 at = vec3(0.5 + 0.5 * across, sqrt(max((depth - ingotFrame_.lightsNear) * ingotFrame_.lightsScale, 0.0)));
	uvec3 cluster = min(uvec3(clamp(at, 0.0, 1.0) * float(slabs)), slabs - 1);
	uint summary = (words + 31) / 32;
	uvec3 masks = (cluster + uvec3(0, 1, 2) * slabs) * (summary + words);
	for (uint i = 0; i < summary; i++) {
		for (uint used = ingotInAll_(masks + i); used != 0; used &= used - 1) {
			uint word = 32 * i + findLSB(used);
			for (uint bits = ingotInAll_(masks + summary + word); bits != 0; bits &= bits - 1) {
				sum += ingotLamp_(s, toEye, 32 * word + findLSB(bits));
			}
		}
	}
	return sum;
}
