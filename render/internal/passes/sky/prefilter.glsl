// Blurs a panorama by the GGX lobe of one roughness, as seen along the normal. At
// roughness 1 that is the cosine lobe, so the same map also lights matt surfaces.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/panorama_.glsl"

// Not a uniform block, for the reason in deform.glsl.
layout(std430) readonly buffer Prefilter {
	vec2 size;
	float roughness;
	uint samples;
};
uniform sampler2D source;
layout(location = 0) out vec4 result;

const float pi = 3.14159265;

void main() {
	vec2 uv = gl_FragCoord.xy / size;
	float rows = float(textureSize(source, 0).y), finest = log2(rows / size.y);
	if (roughness == 0.0) {
		result = textureLod(source, uv, finest);
		return;
	}
	float around = (uv.x - 0.5) * 2.0 * pi, down = uv.y * pi;
	vec3 normal = vec3(cos(around) * sin(down), cos(down), sin(around) * sin(down));
	vec3 east = vec3(-sin(around), 0.0, cos(around));
	mat3 basis = mat3(east, cross(normal, east), normal);
	float a2 = pow(roughness, 4.0);
	vec4 sum = vec4(0.0);
	for (uint i = 0; i < samples; i++) {
		// Only that share of half vectors which reflect above the horizon is drawn from.
		float u = (float(i) + 0.5) / float(samples) / (1.0 + a2), turn = float(i) * 2.39996323;
		float nh2 = (1.0 - u) / (1.0 + (a2 - 1.0) * u), nl = 2.0 * nh2 - 1.0;
		vec3 toLight = basis * vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1.0 - nl * nl, 0.0)), nl);
		// Each sample reads the level whose texels are as large as its share of the sphere.
		float lobe = 1.0 + nh2 * (a2 - 1.0);
		float share = 4.0 * pi * lobe * lobe / (a2 * (1.0 + a2) * float(samples));
		float level = max(log2(sqrt(share) * rows / pi) + 0.5, finest);
		sum += vec4(textureLod(source, ingotPanorama_(toLight), level).rgb, 1.0) * nl;
	}
	result = sum / sum.a;
}
