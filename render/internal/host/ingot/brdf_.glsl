// Private: how an IngotSurface reflects. It is glTF's model: a metal or a dielectric, under sheen, under a clear coat.

layout(set = 1) uniform sampler2D ingotAlbedoTable_;

vec3 ingotAlbedo_(IngotSurface s, vec3 toEye, float roughness) {
	vec2 size = vec2(textureSize(ingotAlbedoTable_, 0));
	vec2 at = vec2(clamp(dot(s.normal, toEye), 0.0, 1.0), roughness);
	return textureLod(ingotAlbedoTable_, (at * (size - 1.0) + 0.5) / size, 0.0).xyz;
}

float ingotMost_(vec3 v) { return max(v.r, max(v.g, v.b)); }

float ingotSchlick_(float cosine) {
	float x = clamp(1.0 - cosine, 0.0, 1.0);
	return x * x * x * x * x;
}

// Brings the fields within their ranges, and fills the private ones.
void ingotPrepare_(inout IngotSurface s, vec3 toEye) {
	s.normal = normalize(s.normal);
	s.metallic = clamp(s.metallic, 0.0, 1.0);
	s.roughness = clamp(s.roughness, 0.045, 1.0);
	s.specular = clamp(s.specular, 0.0, 1.0);
	s.ior = s.ior <= 0.0 ? 1e9 : clamp(s.ior, 1.0, 1e9);
	s.f0_ = clamp((s.ior - 1.0) * (s.ior - 1.0) / ((s.ior + 1.0) * (s.ior + 1.0)) * s.specularColor, 0.0, 1.0);
	s.diffuse_ = s.baseColor;
	s.sheenColor = clamp(s.sheenColor, 0.0, 1.0);
	if (ingotMost_(s.sheenColor) > 0.0) {
		s.sheenRoughness = clamp(s.sheenRoughness, 0.1, 1.0);
		s.sheenAlbedo_ = ingotAlbedo_(s, toEye, s.sheenRoughness).z;
	}
	if (s.clearcoat > 0.0) {
		s.clearcoatNormal = normalize(s.clearcoatNormal);
		s.clearcoatRoughness = clamp(s.clearcoatRoughness, 0.045, 1.0);
		s.coatShare_ = min(s.clearcoat, 1.0) * mix(0.04, 1.0, ingotSchlick_(abs(dot(s.clearcoatNormal, toEye))));
	}
}

// Reports whether light from a direction can have any effect.
bool ingotTakesLight_(IngotSurface s, vec3 toLight) {
	return dot(toLight, s.normal) > 0.0 || s.clearcoat > 0.0 || ingotMost_(s.passed_) > 0.0;
}

vec3 ingotHalfway_(vec3 toEye, vec3 toLight) {
	vec3 sum = toEye + toLight;
	return sum * inversesqrt(max(dot(sum, sum), 1e-12));
}

// GGX with height-correlated Smith visibility, times pi.
float ingotGGX_(vec3 normal, float roughness, vec3 toEye, float nl, vec3 halfway) {
	float nv = max(dot(normal, toEye), 1e-4);
	float nh = clamp(dot(normal, halfway), 0.0, 1.0);
	float a2 = roughness * roughness * roughness * roughness;
	float lobe = 1.0 - nh * nh + nh * nh * a2;
	float masking = nl * sqrt(mix(nv * nv, 1.0, a2)) + nv * sqrt(mix(nl * nl, 1.0, a2));
	return 0.5 * a2 / (lobe * lobe * masking);
}

// Estevez and Kulla's "Charlie" distribution with Ashikhmin's visibility, times pi.
float ingotCharlie_(IngotSurface s, vec3 toEye, float nl, vec3 halfway) {
	float nv = max(dot(s.normal, toEye), 1e-4), nh = dot(s.normal, halfway);
	float power = 1.0 / (s.sheenRoughness * s.sheenRoughness);
	return (2.0 + power) * pow(max(1.0 - nh * nh, 1e-8), 0.5 * power) / (8.0 * (nl + nv - nl * nv));
}

vec3 ingotFresnel_(IngotSurface s, float grazing) { return s.specular * mix(s.f0_, vec3(1.0), grazing); }

// A dielectric's inside gets what the strongest channel of its reflection leaves, so it takes no tint from that.
vec3 ingotDielectric_(vec3 inside, vec3 mirrored, vec3 reflected) {
	float most = ingotMost_(reflected);
	return mix(inside, mirrored, most) + mirrored * (reflected - most);
}

float ingotUnderSheen_(IngotSurface s) { return 1.0 - ingotMost_(s.sheenColor) * min(s.sheenAlbedo_, 1.0); }

// Light is bent less as the index nears 1, and so is blurred less.
float ingotTransmittedRoughness_(IngotSurface s) { return s.roughness * sqrt(min(2.0 * s.ior - 2.0, 1.0)); }

// The BSDF times the cosine. Light from behind takes the specular lobe, mirrored in the surface.
vec3 ingotReflectance_(IngotSurface s, vec3 toEye, vec3 toLight) {
	vec3 halfway = ingotHalfway_(toEye, toLight);
	float nl = max(dot(s.normal, toLight), 0.0);
	vec3 specular = vec3(ingotGGX_(s.normal, s.roughness, toEye, nl, halfway));
	float grazing = ingotSchlick_(dot(toEye, halfway));
	vec3 dielectric = ingotDielectric_(s.diffuse_, specular, ingotFresnel_(s, grazing));
	vec3 metal = specular * mix(s.baseColor, vec3(1.0), grazing);
	vec3 sum = mix(dielectric, metal, s.metallic) * (nl / 3.14159265);
#ifdef INGOT_TRANSMISSION
	float back = -dot(s.normal, toLight);
	if (back > 0.0) {
		vec3 facet = ingotHalfway_(toEye, reflect(toLight, s.normal));
		float lobe = ingotGGX_(s.normal, max(ingotTransmittedRoughness_(s), 0.045), toEye, back, facet);
		sum = s.passed_ * ((1.0 - ingotMost_(ingotFresnel_(s, ingotSchlick_(dot(toEye, facet))))) * lobe * back / 3.14159265);
	}
#endif
	if (s.sheenAlbedo_ > 0.0) { // seen edge on, the lobe would reflect more than all
		sum = sum * ingotUnderSheen_(s) + s.sheenColor * (ingotCharlie_(s, toEye, nl, halfway) / max(s.sheenAlbedo_, 1.0) * nl / 3.14159265);
	}
	if (s.coatShare_ > 0.0) {
		float cosine = max(dot(s.clearcoatNormal, toLight), 0.0);
		sum = mix(sum, vec3(ingotGGX_(s.clearcoatNormal, s.clearcoatRoughness, toEye, cosine, halfway) * cosine / 3.14159265), s.coatShare_);
	}
	return sum;
}

// The share of an even sky that the specular lobe reflects: Karis's split sum, with the light of further bounces after Fdez-Aguera.
vec3 ingotSplitSum_(vec3 f0, vec3 albedo) {
	float missed = 1.0 - albedo.x - albedo.y;
	vec3 mean = f0 + (1.0 - f0) / 21.0;
	return (f0 * albedo.x + albedo.y) / (1.0 - mean * missed);
}

IngotAmbientLight_ ingotAround_(IngotSurface s, vec3 normal, float roughness, vec3 toEye) {
	vec3 peak = normalize(mix(reflect(-toEye, normal), normal, roughness * roughness * roughness));
	return ingotAmbientLight_(s.position, s.faceNormal_, normal, peak, roughness);
}

// Each layer gets what those over it leave, so a white surface under an even sky matches that sky.
vec3 ingotAmbient_(IngotSurface s, vec3 toEye) {
	vec3 albedo = ingotAlbedo_(s, toEye, s.roughness);
	IngotAmbientLight_ light = ingotAround_(s, s.normal, s.roughness, toEye);
	vec3 dielectric = ingotDielectric_(s.diffuse_ * light.matt, light.mirrored, s.specular * ingotSplitSum_(s.f0_, albedo));
	vec3 sum = mix(dielectric, light.mirrored * ingotSplitSum_(min(s.baseColor, 1.0), albedo), s.metallic);
	if (s.sheenAlbedo_ > 0.0) {
		sum = sum * ingotUnderSheen_(s) + s.sheenColor * min(s.sheenAlbedo_, 1.0) * light.matt;
	}
	if (s.coatShare_ > 0.0) {
		sum = mix(sum, ingotAround_(s, s.clearcoatNormal, s.clearcoatRoughness, toEye).mirrored, s.coatShare_);
	}
	return sum * s.occlusion;
}
