// Cooling lava: a dark crust, split by veins that glow and creep.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"
#include "noise.glsl"

uniform Lava {
	vec3 crust;  // @default(0.04, 0.035, 0.035) @color
	vec3 glow;   // @default(1, 0.2, 0.02) @color
	float scale; // @default(2) @range(0.5, 10)
	float speed; // @default(0.2) @range(0, 2)
	float heat;  // @default(1) @range(0, 4)
};

void main() {
	IngotSurface s = ingotStandardSurface();
	vec3 p = s.position * scale;
	p += noise(p + speed * ingotTime());
	float vein = 1 - smoothstep(0.0, 0.09, abs(layers(p) - 0.5));

	s.baseColor *= crust;
	s.roughness = 0.6;
	s.emissive += glow * heat * (0.3 * vein + 3 * pow(vein, 6));
	ingotOutput(ingotShade(s));
}
