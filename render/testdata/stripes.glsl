// Stripes that glow, and drift with time.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

uniform Stripes {
	vec3 glow;   // @default(1, 0.4, 0) @color
	float count; // @default(4) @range(1, 50)
	float speed;
};
uniform sampler2D paint; // @color

void main() {
	IngotSurface s = ingotStandardSurface();
	s.baseColor *= texture(paint, ingotUV()).rgb;
	if (fract(ingotUV().x * count - speed * ingotTime()) < 0.5) {
		s.emissive += glow;
	}
	ingotOutput(ingotShade(s));
}
