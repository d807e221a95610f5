// The parameters of glTF's material extensions, for pbr.glsl.
//
// The factors steer branches, so they are not in a uniform block, for the reason in deform.glsl.
// Textures share samplers in pairs, as some devices have only sixteen to a stage.

layout(std430) readonly buffer Extensions {
	float ior;                  // @default(1.5) @range(1, 3)
	float specular;             // @default(1) @range(0, 1)
	vec3 specularColor;         // @default(1) @color
	float clearcoat;            // @range(0, 1)
	float clearcoatRoughness;   // @range(0, 1)
	float clearcoatNormalScale; // @default(1)
	vec3 sheenColor;            // @color
	float sheenRoughness;       // @range(0, 1)
#ifdef GLASS
	float transmission; // @default(1) @range(0, 1)
	float thickness;
	vec3 attenuationColor; // @default(1) @color
	float attenuationDistance;
#endif
};

uniform ExtensionCoordinates {
	mat3 specularTextureTransform;           // @default(1)
	mat3 specularColorTextureTransform;      // @default(1)
	mat3 clearcoatTextureTransform;          // @default(1)
	mat3 clearcoatRoughnessTextureTransform; // @default(1)
	mat3 clearcoatNormalTextureTransform;    // @default(1)
	mat3 sheenColorTextureTransform;         // @default(1)
	mat3 sheenRoughnessTextureTransform;     // @default(1)
	int specularTextureUVSet;                // @range(0, 1)
	int specularColorTextureUVSet;           // @range(0, 1)
	int clearcoatTextureUVSet;               // @range(0, 1)
	int clearcoatRoughnessTextureUVSet;      // @range(0, 1)
	int clearcoatNormalTextureUVSet;         // @range(0, 1)
	int sheenColorTextureUVSet;              // @range(0, 1)
	int sheenRoughnessTextureUVSet;          // @range(0, 1)
#ifdef GLASS
	mat3 transmissionTextureTransform; // @default(1)
	mat3 thicknessTextureTransform;    // @default(1)
	int transmissionTextureUVSet;      // @range(0, 1)
	int thicknessTextureUVSet;         // @range(0, 1)
#endif
};

uniform texture2D specularTexture;
uniform texture2D specularColorTexture; // @color
uniform texture2D clearcoatTexture;
uniform texture2D clearcoatRoughnessTexture;
uniform texture2D clearcoatNormalTexture; // @default(normal)
uniform texture2D sheenColorTexture; // @color
uniform texture2D sheenRoughnessTexture;
uniform sampler specularSampler;
uniform sampler clearcoatSampler;
uniform sampler clearcoatNormalSampler;
uniform sampler sheenSampler;
#ifdef GLASS
uniform texture2D transmissionTexture;
uniform texture2D thicknessTexture;
uniform sampler transmissionSampler;
#endif

#define READ(name, how) texture(sampler2D(name, how), coordinates(name##Transform, name##UVSet))

// The surface's normal must not have been bumped yet.
void extend(inout IngotSurface s) {
	s.ior = ior;
	s.specular = specular;
	if (specular > 0.0) {
		s.specular *= READ(specularTexture, specularSampler).a;
		s.specularColor = specularColor * READ(specularColorTexture, specularSampler).rgb;
	}
	if (clearcoat > 0.0) {
		s.clearcoat = clearcoat * READ(clearcoatTexture, clearcoatSampler).r;
		s.clearcoatRoughness = clearcoatRoughness * READ(clearcoatRoughnessTexture, clearcoatSampler).g;
		vec3 bump = (READ(clearcoatNormalTexture, clearcoatNormalSampler).xyz * 2.0 - 1.0) * vec3(clearcoatNormalScale, clearcoatNormalScale, 1.0);
		s.clearcoatNormal = ingotBump(s, bump, coordinates(clearcoatNormalTextureTransform, clearcoatNormalTextureUVSet));
	}
	if (sheenColor != vec3(0.0)) {
		s.sheenColor = sheenColor * READ(sheenColorTexture, sheenSampler).rgb;
		s.sheenRoughness = sheenRoughness * READ(sheenRoughnessTexture, sheenSampler).a;
	}
#ifdef GLASS
	s.transmission = transmission * READ(transmissionTexture, transmissionSampler).r;
	s.thickness = thickness * READ(thicknessTexture, transmissionSampler).g;
	s.attenuationColor = attenuationColor;
	s.attenuationDistance = attenuationDistance;
#endif
}
