// Copies one of a capture's views to a face of the cube, and dims what is brightest. A few texels
// of the torch that is an inch from a lamp would otherwise blot every rough surface in the room.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment

uniform Limit { float brightest; };
uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
	vec3 light = texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb;
	result = vec4(light * (brightest / max(max(light.r, light.g), max(light.b, brightest))), 1.0);
}
