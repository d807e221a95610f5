// Turns the scene's light into colours that a display can show.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
// Not a uniform block, for the reason in deform.glsl.
layout(std430) readonly buffer Tone {
	vec2 size;
	float exposure;
	uint mode; // a ToneMap
	float bloom;
};
uniform sampler2D source;
uniform sampler2D second; // the bloom
layout(location = 0) out vec4 result;

// The equations of Khronos PBR Neutral.
vec3 compress(vec3 c) {
	const float fresnel = 0.04, knee = 0.8 - fresnel, desaturation = 0.15;
	float low = min(min(c.r, c.g), min(c.b, 2.0 * fresnel));
	c -= low - low * low / (4.0 * fresnel);
	float high = max(max(c.r, c.g), max(c.b, knee));
	float limited = 1.0 - (1.0 - knee) * (1.0 - knee) / (high + 1.0 - 2.0 * knee);
	return mix(vec3(limited), c * (limited / high), 1.0 / (desaturation * (high - limited) + 1.0));
}

vec3 film(vec3 c) { return c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14); }

void main() {
	vec2 uv = gl_FragCoord.xy / size;
	bool scaled = vec2(textureSize(source, 0)) != size;
	vec3 c = clamp((scaled ? textureLod(source, uv, 0.0) : texelFetch(source, ivec2(gl_FragCoord.xy), 0)).rgb, 0.0, 6e4);
	if (bloom > 0.0) {
		c = mix(c, textureLod(second, uv, 0.0).rgb, bloom);
	}
	c *= exposure;
	result = vec4(mode == 0 ? compress(c) : mode == 2 ? film(c * 0.6) : c, 1.0);
}
