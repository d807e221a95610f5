// Turns the scene's light into colours that a display can show.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/tone_.glsl"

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

void main() {
	vec2 uv = gl_FragCoord.xy / size;
	bool scaled = vec2(textureSize(source, 0)) != size;
	vec3 c = clamp((scaled ? textureLod(source, uv, 0.0) : texelFetch(source, ivec2(gl_FragCoord.xy), 0)).rgb, 0.0, 6e4);
	if (bloom > 0.0) {
		c = mix(c, textureLod(second, uv, 0.0).rgb, bloom);
	}
	c *= exposure;
	result = vec4(ingotToneMap_(c, mode), 1.0);
}
