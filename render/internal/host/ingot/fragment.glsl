// What a fragment stage needs to give a colour.

#include "ingot/frame.glsl"

flat in uint ingotInstanceOut_;

uint ingotInstance_() { return ingotInstanceOut_; }

#include "ingot/look_.glsl"

#ifdef INGOT_SHADOW
void ingotOutput(vec4 color) {}
#else
layout(location = 0) out vec4 ingotColor_;

// The target holds half floats, and one infinite sample would spoil its whole pixel.
void ingotOutput(vec4 color) { ingotColor_ = clamp(color, vec4(0.0), vec4(vec3(6e4), 1.0)); }
#endif

void ingotOutput(vec3 color) { ingotOutput(vec4(color, 1.0)); }
