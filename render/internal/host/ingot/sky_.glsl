// Private: the light of the environment.

#include "ingot/frame.glsl"
#include "ingot/panorama_.glsl"

layout(set = 1) uniform sampler2D ingotEnvironmentMap_;

vec3 ingotEnvironmentLight(vec3 direction, float roughness) {
	if (ingotFrame_.mapIntensity < 0.0) {
		float blur = max(roughness * roughness, 0.05);
		return mix(ingotFrame_.ground, ingotFrame_.sky, clamp(0.5 + 0.5 * direction.y / blur, 0.0, 1.0));
	}
	vec2 uv = ingotPanorama_(direction) + vec2(ingotFrame_.mapTurn, 0.0);
	return textureLod(ingotEnvironmentMap_, uv, roughness * float(textureQueryLevels(ingotEnvironmentMap_) - 1)).rgb * ingotFrame_.mapIntensity;
}
