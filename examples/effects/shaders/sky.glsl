// A sky from a cube map. Give it to a box that is large enough to hold every camera.

#pragma cull front
#pragma depth lequal nowrite

#pragma stage vertex
#include "ingot/vertex.glsl"

in vec3 position;
out vec3 direction;

void main() {
	direction = position;
	ingotEmit(ingotCameraPosition() + 100 * position);
	gl_Position.z = 0; // the far plane
}

#pragma stage fragment
#include "ingot/fragment.glsl"

uniform samplerCube sky; // @color

in vec3 direction;

void main() { ingotOutput(texture(sky, direction).rgb); }
