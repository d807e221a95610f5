// Blurs a panorama by the GGX lobe of one roughness, as seen along the normal. At
// roughness 1 that is the cosine lobe, so the same map also lights matt surfaces.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/lobe_.glsl"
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
	vec4 sum = vec4(0.0);
	for (uint i = 0; i < samples; i++) {
		vec4 s = ingotLobeSample_(i, samples, roughness);
		// Each sample reads the level whose texels are as large as its share of the sphere.
		float level = max(log2(sqrt(s.w) * rows / pi) + 0.5, finest);
		sum += vec4(textureLod(source, ingotPanorama_(basis * s.xyz), level).rgb, 1.0) * s.z;
	}
	result = sum / sum.a;
}
