// The scene's lights, for a fragment stage.

#include "ingot/fragment.glsl"
#include "ingot/ambient_.glsl"
#include "ingot/fog_.glsl"
#include "ingot/sun_.glsl"

// A field that a shader leaves alone is a constant, so the driver drops the code that it would need.
struct IngotSurface {
	vec3 position;
	vec3 normal;
	vec3 baseColor;
	float alpha;
	float metallic;
	float roughness;
	float occlusion;
	vec3 emissive;
	float ior;
	float specular;
	vec3 specularColor;
	float clearcoat;
	float clearcoatRoughness;
	vec3 clearcoatNormal;
	vec3 sheenColor;
	float sheenRoughness;
#ifdef INGOT_TRANSMISSION
	float transmission;
	float thickness;
	vec3 attenuationColor;
	float attenuationDistance;
#endif
	vec3 faceNormal_; // the normal before any bumps, along which shadows are offset

	// These are ingotShade's, and the same for every light.
	vec3 f0_;           // the dielectric's reflectance head on
	vec3 diffuse_;      // what it scatters back, of the light that enters it
	vec3 passed_;       // and what it lets through
	float sheenAlbedo_; // of white fibres
	float coatShare_;   // of the light, that the clear coat reflects
};

IngotSurface ingotSurface(vec3 position, vec3 normal) {
	vec4 tint = ingotTint();
	ingotShadingNormal_ = normal = normalize(normal);
	return IngotSurface(position, normal, tint.rgb, tint.a, 0.0, 0.5, 1.0, ingotGlow(), 1.5, 1.0, vec3(1.0), 0.0, 0.0, normal, vec3(0.0), 0.0,
#ifdef INGOT_TRANSMISSION
		0.0, 0.0, vec3(1.0), 0.0,
#endif
		normal, vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0);
}

#include "ingot/brdf_.glsl"
#include "ingot/lamps_.glsl"
#ifdef INGOT_TRANSMISSION
#include "ingot/transmission_.glsl"
#endif

vec4 ingotShade(IngotSurface s) {
#ifdef INGOT_SHADOW
	return vec4(s.baseColor, s.alpha);
#else
	vec3 toEye = ingotToEye(s.position);
	ingotPrepare_(s, toEye);
	ingotShadingNormal_ = s.normal;
#ifdef INGOT_TRANSMISSION
	vec3 behind = ingotTransmit_(s, toEye);
#endif
	vec3 sun = ingotFrame_.sunLight * ingotSunVisibility(s.position, s.faceNormal_);
	vec3 color = s.emissive * (1.0 - s.coatShare_) + ingotAmbient_(s, toEye) + ingotLamps_(s, toEye) + sun * ingotReflectance_(s, toEye, ingotFrame_.toSun);
	color = ingotFog(color, s.position);
#ifdef INGOT_TRANSMISSION
	color += behind;
#endif
	return vec4(color, s.alpha);
#endif
}
