// Private: the light that reaches a point from all round it.

#include "ingot/features_.glsl"
#include "ingot/occlusion_.glsl"
#include "ingot/probes_.glsl"
#include "ingot/reflections_.glsl"
#include "ingot/sky_.glsl"

// Each is a radiance: the mean over the cosine lobe, and over the specular one.
struct IngotAmbientLight_ { vec3 matt, mirrored; };

// The specular lobe is about peak.
IngotAmbientLight_ ingotAmbientLight_(vec3 position, vec3 faceNormal, vec3 normal, vec3 peak, float roughness) {
	IngotAmbientLight_ light = IngotAmbientLight_(ingotEnvironmentLight(normal, 1.0), ingotEnvironmentLight(peak, roughness));
	if (ingotHasProbes_) {
		ingotProbes_(position, faceNormal, normal, peak, light.matt, light.mirrored);
	}
	if (ingotHasReflections_) {
		light.mirrored = ingotReflected_(position, peak, roughness, light.mirrored);
	}
	if (ingotHasOcclusion_) {
		float open = ingotOcclusion_(position);
		light = IngotAmbientLight_(light.matt * open, light.mirrored * open);
	}
	return light;
}
