// Private: the scene, as it is seen through an IngotSurface.

layout(set = 0, std430) readonly buffer IngotTransforms { mat3x4 items[]; } ingotTransforms_;
layout(set = 1) uniform texture2D ingotSceneMipmaps_;

// A cubic B-spline in four bilinear taps, after Sigg and Hadwiger. One tap would show a coarse level's squares.
vec3 ingotSmoothLevel_(vec2 uv, int level) {
	vec2 size = vec2(max(ivec2(ingotResolution()) >> level, 1));
	vec2 at = uv * size - 0.5, f = fract(at), g = 1.0 - f;
	vec2 first = g * g * g / 6.0, last = f * f * f / 6.0;
	vec2 low = first + 2.0 / 3.0 - f * f * (1.0 - 0.5 * f), high = 1.0 - low;
	vec4 taps = (floor(at).xyxy + vec4(0.5 - first / low, 1.5 + last / high)) / size.xyxy;
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 4; i++) {
		bvec2 far = bvec2(i & 1, i & 2);
		vec2 weight = mix(low, high, far);
		sum += weight.x * weight.y * textureLod(sampler2D(ingotSceneMipmaps_, ingotLinear_), mix(taps.xy, taps.zw, far), float(level)).rgb;
	}
	return sum;
}

// The blur is as wide as the lobe, and at most an eighth of the picture's height.
vec3 ingotBlurredScene_(vec2 uv, float roughness) {
	float level = log2(max(0.125 * ingotFrame_.height * roughness * roughness, 1.0));
	vec3 fine = level < 1.0 ? textureLod(sampler2D(ingotSceneMipmaps_, ingotLinear_), uv, 0.0).rgb : ingotSmoothLevel_(uv, int(level));
	return level > 0.0 ? mix(fine, ingotSmoothLevel_(uv, int(level) + 1), fract(level)) : fine;
}

// The metres that one unit of the mesh spans along a direction of the world.
float ingotScaleAlong_(vec3 direction) {
	mat3 m = transpose(mat3(ingotTransforms_.items[ingotInstance_()]));
	mat3 cofactor = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
	return abs(dot(m[0], cofactor[0])) / max(length(direction * cofactor), 1e-18);
}

// Moves the transmitted share out of the diffuse lobe, and returns the light of the scene that it brings to the eye.
vec3 ingotTransmit_(inout IngotSurface s, vec3 toEye) {
	float share = clamp(s.transmission, 0.0, 1.0);
	s.diffuse_ *= 1.0 - share;
	s.passed_ = s.baseColor * (share * (1.0 - s.metallic));
	vec2 uv = ingotScreenUV();
	if (s.thickness > 0.0) {
		vec3 ray = refract(-toEye, faceforward(s.normal, -toEye, s.normal), 1.0 / s.ior);
		float path = s.thickness * ingotScaleAlong_(ray);
		vec4 exit = ingotView_.projection * (ingotView_.view * vec4(s.position + ray * path, 1.0));
		uv = clamp(0.5 + 0.5 * exit.xy / max(exit.w, 1e-6), 0.0, 1.0);
		if (s.attenuationDistance > 0.0) { // the Beer-Lambert law
			s.passed_ *= pow(clamp(s.attenuationColor, 1e-9, 1.0), vec3(path / s.attenuationDistance));
		}
	}
	// The scene has been through the fog in front of the surface, whose own light the surface does not filter.
	vec3 scene = max(ingotBlurredScene_(uv, ingotTransmittedRoughness_(s)) - ingotFog(vec3(0.0), s.position), 0.0);
	float reflected = s.specular * ingotMost_(ingotSplitSum_(s.f0_, ingotAlbedo_(s, toEye, s.roughness)));
	return scene * s.passed_ * ((1.0 - reflected) * ingotUnderSheen_(s) * (1.0 - s.coatShare_));
}
