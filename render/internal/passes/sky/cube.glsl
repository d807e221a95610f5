// Draws one face of a cube map from a panorama.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/panorama_.glsl"

uniform Face {
	float side;
	uint face;
};
uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
	vec2 p = 2.0 * gl_FragCoord.xy / side - 1.0;
	vec3 directions[6] = vec3[](vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x), vec3(p.x, 1.0, p.y), vec3(p.x, -1.0, -p.y), vec3(p.x, -p.y, 1.0), vec3(-p.x, -p.y, -1.0));
	result = textureLod(source, ingotPanorama_(normalize(directions[face])), 0.0);
}
