// The scene's lights, for a fragment stage.

#include "ingot/fragment.glsl"
#include "ingot/panorama_.glsl"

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

layout(set = 1) uniform sampler2DShadow ingotShadowMap_;

// Normal-offset shadow mapping, with four bilinear percentage-closer taps. The cascades lie in a row.
float ingotCascade_(int cascade, vec3 position, vec3 normal) {
	mat4 m = ingotFrame_.shadowMatrices[cascade];
	float texel = 2.0 / (ingotFrame_.shadowSide * length(vec3(m[0].x, m[1].x, m[2].x))); // metres
	float grazing = length(cross(normal, ingotFrame_.toSun));
	position += (normal * (0.3 + 1.5 * grazing) + ingotFrame_.toSun * 0.5) * texel;
	vec3 p = (m * vec4(position, 1.0)).xyz;
	float lit = 0.0, margin = 1.0 / ingotFrame_.shadowSide;
	for (int i = 0; i < 4; i++) {
		vec2 uv = clamp(p.xy * 0.5 + 0.5 + (vec2(i & 1, i >> 1) * 1.2 - 0.6) * margin, margin, 1.0 - margin);
		uv.x = (uv.x + float(cascade)) / float(ingotFrame_.shadowMatrices.length());
		lit += 0.25 * textureLod(ingotShadowMap_, vec3(uv, p.z), 0.0);
	}
	return lit;
}

// The finest cascade that holds the point is used, and fades into the next at its rim.
float ingotSunVisibility(vec3 position, vec3 normal) {
	float lit = 0.0, left = 1.0;
	for (int i = 0; i < ingotFrame_.shadowMatrices.length() && left > 0.0 && ingotFrame_.shadowSide > 0.0; i++) {
		vec3 p = (ingotFrame_.shadowMatrices[i] * vec4(position, 1.0)).xyz;
		float onward = smoothstep(0.9, 1.0, max(max(abs(p.x), abs(p.y)), abs(1.0 - 2.0 * p.z)));
		if (onward < 1.0) {
			lit += left * (1.0 - onward) * ingotCascade_(i, position, normal);
			left *= onward;
		}
	}
	return lit + left;
}

vec3 ingotFog(vec3 color, vec3 position) {
	return mix(ingotFrame_.background, color, exp(-ingotFrame_.fog * distance(position, ingotCameraPosition())));
}

layout(set = 1) uniform sampler2D ingotEnvironmentMap_;
layout(set = 1) uniform sampler2D ingotAlbedoTable_;

vec3 ingotEnvironmentLight(vec3 direction, float roughness) {
	if (ingotFrame_.mapIntensity < 0.0) {
		float blur = max(roughness * roughness, 0.05);
		return mix(ingotFrame_.ground, ingotFrame_.sky, clamp(0.5 + 0.5 * direction.y / blur, 0.0, 1.0));
	}
	vec2 uv = ingotPanorama_(direction) + vec2(ingotFrame_.mapTurn, 0.0);
	return textureLod(ingotEnvironmentMap_, uv, roughness * float(textureQueryLevels(ingotEnvironmentMap_) - 1)).rgb * ingotFrame_.mapIntensity;
}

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
	vec3 mirrored = ingotEnvironmentLight(peak, s.roughness), matt = ingotEnvironmentLight(s.normal, 1.0);

	vec4 f0 = vec4(min(s.baseColor, 1.0), 0.04); // the metal, then the dielectric
	vec4 mean = f0 + (1.0 - f0) / 21.0;
	vec4 specular = (f0 * albedo.x + albedo.y) / (1.0 - mean * missed);
	return mix(mix(s.baseColor * matt, mirrored, specular.a), mirrored * specular.rgb, s.metallic) * s.occlusion;
}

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
vec3 ingotLamp_(IngotSurface s, vec3 toEye, IngotLight_ light) {
	vec3 toLight = light.position - s.position;
	float distanceSq = max(dot(toLight, toLight), 1e-6), share = distanceSq * light.inverseRangeSq;
	if (share >= 1.0 || dot(toLight, s.normal) <= 0.0) {
		return vec3(0.0);
	}
	toLight *= inversesqrt(distanceSq);
	float cone = clamp(light.coneOffset - dot(light.cone, toLight), 0.0, 1.0);
	return light.color * (cone * cone * (1.0 - share * share) / distanceSq) * ingotReflectance_(s, toEye, toLight);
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
				sum += ingotLamp_(s, toEye, ingotLights_.items[32 * word + findLSB(bits)]);
			}
		}
	}
	return sum;
}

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
