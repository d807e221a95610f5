// Shallows, and lines of foam that run in to the shore. The vertices' alpha is 1 there, and 0 out at sea.

#pragma blend alpha

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

uniform Surf {
	vec3 shallows; // @default(0.1, 0.6, 0.55) @color
	float speed;   // @default(0.25) @range(0, 2)
};

void main() {
	IngotSurface s = ingotStandardSurface();
	float shore = s.alpha + 0.04 * sin(1.7 * s.position.x + ingotTime()) * sin(1.3 * s.position.z);
	float wave = fract(3 * shore - speed * ingotTime());
	float foam = max(smoothstep(0.56, 0.57, shore), 1 - smoothstep(0.0, 0.03, abs(wave - 0.5) - 0.25 * shore + 0.03));

	s.baseColor = mix(shallows, vec3(0.95), foam);
	s.alpha = mix(s.alpha, min(2.2 * s.alpha, 0.95), foam);
	ingotOutput(ingotShade(s));
}
