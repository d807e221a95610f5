// Copies the finished picture to the window, whose format and size are not ours to choose.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
uniform Window {
	vec2 size;
	uint encode; // the format does not apply the sRGB curve by itself
};
uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
	vec3 c = textureLod(source, gl_FragCoord.xy / size, 0.0).rgb;
	vec3 encoded = mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
	result = vec4(encode != 0 ? encoded : c, 1.0);
}
