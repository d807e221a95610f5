// Draws the layers that have no material of their own.

#pragma stage fragment
#include "ingot/sprite_fragment.glsl"

void main() {
	if (ingotBlendsSRGB_ && !ingotIsLit_) {
		ingotBlend_(ingotEncodedColor_()); // the same, with no trip through linear light
	} else {
		ingotOutput(ingotSpriteColor());
	}
}
