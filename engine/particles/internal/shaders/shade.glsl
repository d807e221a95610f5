// What the fragment stages share.

#include "ingot/lighting.glsl"
#include "flags.glsl"
#include "random.glsl"

// Fog dims added light, and adds none of its own.
vec3 throughFog(vec3 color, vec3 position, bool added) {
	return ingotFog(color, position) - (added ? ingotFog(vec3(0.0), position) : vec3(0.0));
}
