// Copies the finished picture to the window, whose format and size are not ours to choose.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
// Not a uniform block, for the reason in deform.glsl.
layout(std430) readonly buffer Window {
	vec2 size;
	uint encode; // the source gives linear colour, and the window's format does not apply the sRGB curve
	uint decode; // the source gives sRGB, and the window's format applies the curve again
};
uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
	vec3 c = textureLod(source, gl_FragCoord.xy / size, 0.0).rgb;
	if (encode != 0) {
		c = mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
	} else if (decode != 0) {
		c = mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
	}
	result = vec4(c, 1.0);
}
