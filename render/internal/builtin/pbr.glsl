// glTF's metallic-roughness material. Each factor multiplies its map.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

uniform Surface {
	vec4 baseColor;          // @default(1, 1, 1, 1) @color
	vec3 emissive;           // @color
	float metallic;          // @range(0, 1)
	float roughness;         // @default(1) @range(0, 1)
	float normalScale;       // @default(1)
	float occlusionStrength; // @default(1) @range(0, 1)
	float alphaCutoff;       // @default(0.5) @range(0, 1)
	bool unlit;
};

// How a map's coordinates differ from the mesh's first set. All zero changes nothing.
struct Mapping {
	vec3 u; // added to u, times (u, v, 1)
	int uvSet;
	vec3 v;
};

uniform Mappings {
	Mapping baseColorMapping;
	Mapping metallicRoughnessMapping;
	Mapping normalMapping;
	Mapping occlusionMapping;
	Mapping emissiveMapping;
};

uniform sampler2D baseColorMap;         // @color
uniform sampler2D metallicRoughnessMap;
uniform sampler2D normalMap;            // @default(normal)
uniform sampler2D occlusionMap;
uniform sampler2D emissiveMap;          // @color

vec2 coordinates(Mapping m) {
	vec3 uv = vec3(m.uvSet == 0 ? ingotUV() : ingotUV2(), 1.0);
	return uv.xy + vec2(dot(m.u, uv), dot(m.v, uv));
}

void main() {
	IngotSurface s = ingotStandardSurface();
	vec4 base = baseColor * texture(baseColorMap, coordinates(baseColorMapping));
	s.baseColor *= base.rgb;
	s.alpha *= base.a;

	vec2 uv = coordinates(normalMapping);
	vec3 bump = texture(normalMap, uv).xyz * 2.0 - 1.0;
	s.normal = ingotBump(s, bump * vec3(normalScale, normalScale, 1.0), uv);
	vec4 finish = texture(metallicRoughnessMap, coordinates(metallicRoughnessMapping));
	s.metallic = metallic * finish.b;
	s.roughness = roughness * finish.g;
	s.occlusion = mix(1.0, texture(occlusionMap, coordinates(occlusionMapping)).r, occlusionStrength);
	s.emissive += emissive * texture(emissiveMap, coordinates(emissiveMapping)).rgb;

#ifdef MASK
	if (s.alpha < alphaCutoff) {
		discard;
	}
#endif
	ingotOutput(unlit ? vec4(ingotFog(s.baseColor + ingotGlow(), s.position), s.alpha) : ingotShade(s));
}
