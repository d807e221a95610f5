// The scene's lights, for a fragment stage.

#include "ingot/fragment.glsl"
#include "ingot/ambient_.glsl"
#include "ingot/fog_.glsl"
#include "ingot/sun_.glsl"

struct IngotSurface {
	vec3 position;
	vec3 normal;
	vec3 baseColor;
	float alpha;
	float metallic;
	float roughness;
	float occlusion;
	vec3 emissive;
	vec3 faceNormal_; // the normal before any bumps, along which shadows are offset
};

IngotSurface ingotSurface(vec3 position, vec3 normal) {
	vec4 tint = ingotTint();
	ingotShadingNormal_ = normal = normalize(normal);
	return IngotSurface(position, normal, tint.rgb, tint.a, 0.0, 0.5, 1.0, ingotGlow(), normal);
}

layout(set = 1) uniform sampler2D ingotAlbedoTable_;

float ingotSchlick_(float cosine) {
	float x = clamp(1.0 - cosine, 0.0, 1.0);
	return x * x * x * x * x;
}

// glTF's metallic-roughness BRDF times the cosine: Lambert diffuse, and GGX with
// height-correlated Smith visibility and Schlick's Fresnel.
vec3 ingotReflectance_(IngotSurface s, vec3 toEye, vec3 toLight) {
	vec3 sum = toEye + toLight;
	vec3 halfway = sum * inversesqrt(max(dot(sum, sum), 1e-12));
	float nl = max(dot(s.normal, toLight), 0.0);
	float nv = max(dot(s.normal, toEye), 1e-4);
	float nh = clamp(dot(s.normal, halfway), 0.0, 1.0);
	float a2 = s.roughness * s.roughness * s.roughness * s.roughness;
	float lobe = 1.0 - nh * nh + nh * nh * a2;
	float masking = nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2));
	vec3 specular = vec3(0.5 * a2 / (lobe * lobe * masking));
	float grazing = ingotSchlick_(dot(toEye, halfway));
	vec3 dielectric = mix(s.baseColor, specular, mix(0.04, 1.0, grazing));
	vec3 metal = specular * mix(s.baseColor, vec3(1.0), grazing);
	return mix(dielectric, metal, s.metallic) * (nl / 3.14159265);
}

// Karis's split sum, with the light of further bounces after Fdez-Aguera. The diffuse lobe
// gets what the specular one leaves, so a white surface under an even sky matches that sky.
vec3 ingotAmbient_(IngotSurface s, vec3 toEye) {
	vec2 size = vec2(textureSize(ingotAlbedoTable_, 0));
	vec2 at = vec2(clamp(dot(s.normal, toEye), 0.0, 1.0), s.roughness);
	vec2 albedo = textureLod(ingotAlbedoTable_, (at * (size - 1.0) + 0.5) / size, 0.0).xy;
	float missed = 1.0 - albedo.x - albedo.y;

	vec3 peak = normalize(mix(reflect(-toEye, s.normal), s.normal, s.roughness * s.roughness * s.roughness));
	IngotAmbientLight_ light = ingotAmbientLight_(s.position, s.faceNormal_, s.normal, peak, s.roughness);

	vec4 f0 = vec4(min(s.baseColor, 1.0), 0.04); // the metal, then the dielectric
	vec4 mean = f0 + (1.0 - f0) / 21.0;
	vec4 specular = (f0 * albedo.x + albedo.y) / (1.0 - mean * missed);
	return mix(mix(s.baseColor * light.matt, light.mirrored, specular.a), light.mirrored * specular.rgb, s.metallic) * s.occlusion;
}

#include "ingot/lamps_.glsl"

vec4 ingotShade(IngotSurface s) {
#ifdef INGOT_SHADOW
	return vec4(s.baseColor, s.alpha);
#else
	ingotShadingNormal_ = s.normal = normalize(s.normal);
	s.metallic = clamp(s.metallic, 0.0, 1.0);
	s.roughness = clamp(s.roughness, 0.045, 1.0);
	vec3 toEye = ingotToEye(s.position);
	vec3 sun = ingotFrame_.sunLight * ingotSunVisibility(s.position, s.faceNormal_);
	vec3 color = s.emissive + ingotAmbient_(s, toEye) + ingotLamps_(s, toEye) + sun * ingotReflectance_(s, toEye, ingotFrame_.toSun);
	return vec4(ingotFog(color, s.position), s.alpha);
#endif
}
