// Applies the sRGB curve to an image of floats, or undoes it.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/srgb_.glsl"

// Not a uniform block, for the reason in deform.glsl.
layout(std430) readonly buffer Transfer { uint encode; };
uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
	vec3 c = clamp(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb, 0.0, 6e4);
	result = vec4(min(encode != 0 ? ingotToSRGB_(c) : ingotFromSRGB_(c), 6e4), 1.0);
}
