// Draws the layers that have no material of their own.

#pragma stage fragment
#include "ingot/sprite_fragment.glsl"

void main() { ingotOutput(ingotSpriteColor()); }
