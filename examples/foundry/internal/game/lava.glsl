// The molten lake: a wavy surface over drifting cells of crust, in the art's pixels and colours.

#pragma stage fragment
#include "ingot/sprite_fragment.glsl"

uniform Lava {
	float surface; // its height in the world
};

// From crust to white heat, in linear light.
const vec3 heats[6] = vec3[](vec3(0.195, 0.014, 0.036), vec3(0.584, 0.042, 0.027), vec3(0.913, 0.191, 0.023),
	vec3(1, 0.479, 0.047), vec3(1, 0.791, 0.216), vec3(1, 0.965, 0.791));

void main() {
	vec2 p = floor(ingotLayerPosition() * 16) / 16;
	float t = ingotTime();
	float depth = surface - p.y + 0.06 * sin(1.7 * p.x + 2 * t) + 0.04 * sin(3.1 * p.x - 2.7 * t);
	float swirl = sin(2.3 * p.x + 0.8 * t + 1.6 * sin(5 * p.y + t)) * sin(9 * p.y - 0.6 * t + 1.4 * sin(1.3 * p.x));
	float heat = 2.3 + 3.1 * exp(-2.6 * depth) - 0.27 * min(depth, 7) + 1.3 * (0.5 - abs(swirl)) * min(3 * depth, 1);
	ingotOutput(vec4(heats[clamp(int(heat), 0, 5)], step(0, depth)));
}
