// A sprite with a glow that the layer's light does not dim.

#pragma stage fragment
#include "ingot/sprite_fragment.glsl"

void main() {
	vec4 c = ingotSpriteColor();
	ingotOutputUnlit(vec4(c.rgb * ingotSpriteLight(ingotSpriteNormal()) + vec3(0.0, 0.5, 0.0), c.a));
}
