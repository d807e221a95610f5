// Private: the air between a surface and the eye.

#include "ingot/frame.glsl"

vec3 ingotFog(vec3 color, vec3 position) {
	return mix(ingotFrame_.background, color, exp(-ingotFrame_.fog * distance(position, ingotCameraPosition())));
}
