// A sprite with the default vertex stage, and its channels turned round.

#pragma stage fragment
#include "ingot/sprite_fragment.glsl"

void main() { ingotOutput(ingotSpriteColor().brga); }
