// glTF's metallic-roughness material. Each factor multiplies its texture.
// MASK adds the cutoff, EXTENDED the extensions, and GLASS with that, transmission and volume.

#pragma stage fragment
#ifdef GLASS
#define INGOT_TRANSMISSION
#endif
#include "ingot/standard_fragment.glsl"

uniform Surface {
	vec4 baseColor;          // @default(1, 1, 1, 1) @color
	vec3 emissive;           // @color
	float metallic;          // @range(0, 1)
	float roughness;         // @default(1) @range(0, 1)
	float normalScale;       // @default(1)
	float occlusionStrength; // @default(1) @range(0, 1)
#ifdef GLASS
	float alphaCutoff; // @range(0, 1)
#else
	float alphaCutoff; // @default(0.5) @range(0, 1)
#endif
	bool unlit;
};

// Each texture's matrix, which multiplies (u, v, 1), and which of the mesh's sets those come from.
uniform Coordinates {
	mat3 baseColorTextureTransform;         // @default(1)
	mat3 metallicRoughnessTextureTransform; // @default(1)
	mat3 normalTextureTransform;            // @default(1)
	mat3 occlusionTextureTransform;         // @default(1)
	mat3 emissiveTextureTransform;          // @default(1)
	int baseColorTextureUVSet;              // @range(0, 1)
	int metallicRoughnessTextureUVSet;      // @range(0, 1)
	int normalTextureUVSet;                 // @range(0, 1)
	int occlusionTextureUVSet;              // @range(0, 1)
	int emissiveTextureUVSet;               // @range(0, 1)
};

uniform sampler2D baseColorTexture; // @color
uniform sampler2D metallicRoughnessTexture;
uniform sampler2D normalTexture; // @default(normal)
uniform sampler2D occlusionTexture;
uniform sampler2D emissiveTexture; // @color

vec2 coordinates(mat3 transform, int set) { return (transform * vec3(set == 0 ? ingotUV() : ingotUV2(), 1.0)).xy; }

#ifdef EXTENDED
#include "pbr_extensions.glsl"
#endif

void main() {
	IngotSurface s = ingotStandardSurface();
	vec4 base = baseColor * texture(baseColorTexture, coordinates(baseColorTextureTransform, baseColorTextureUVSet));
	s.baseColor *= base.rgb;
	s.alpha *= base.a;
#ifdef EXTENDED
	extend(s);
#endif

	vec2 uv = coordinates(normalTextureTransform, normalTextureUVSet);
	vec3 bump = texture(normalTexture, uv).xyz * 2.0 - 1.0;
	s.normal = ingotBump(s, bump * vec3(normalScale, normalScale, 1.0), uv);
	vec4 finish = texture(metallicRoughnessTexture, coordinates(metallicRoughnessTextureTransform, metallicRoughnessTextureUVSet));
	s.metallic = metallic * finish.b;
	s.roughness = roughness * finish.g;
	s.occlusion = mix(1.0, texture(occlusionTexture, coordinates(occlusionTextureTransform, occlusionTextureUVSet)).r, occlusionStrength);
	s.emissive += emissive * texture(emissiveTexture, coordinates(emissiveTextureTransform, emissiveTextureUVSet)).rgb;

#ifdef MASK
	if (s.alpha < alphaCutoff) {
		discard;
	}
#endif
	if (unlit || ingotHasNoSurface_()) {
		ingotOutput(vec4(ingotFog(s.baseColor + (unlit ? ingotGlow() : s.emissive), s.position), s.alpha));
	} else {
		ingotOutput(ingotShade(s));
	}
}
