// What a fragment stage needs to give a colour.

#include "ingot/scene_.glsl"

flat in uint ingotInstanceOut_;

uint ingotInstance_() { return ingotInstanceOut_; }

#include "ingot/look_.glsl"

layout(set = 1) uniform sampler2D ingotSceneColor_;

vec3 ingotSceneColor(vec2 uv) { return textureLod(ingotSceneColor_, uv, 0.0).rgb; }

// The pass that draws normals runs the same code with this on, and the driver drops what that leaves unused.
layout(constant_id = 2000) const bool ingotNormalsPass_ = false;
vec3 ingotShadingNormal_ = vec3(0.0);

#ifdef INGOT_SHADOW
void ingotOutput(vec4 color) {}
#else
layout(location = 0) out vec4 ingotColor_;

// The target holds half floats, and one infinite sample would spoil its whole pixel.
void ingotOutput(vec4 color) { ingotColor_ = ingotNormalsPass_ ? vec4(ingotShadingNormal_, 1.0) : clamp(color, vec4(0.0), vec4(vec3(6e4), 1.0)); }
#endif

void ingotOutput(vec3 color) { ingotOutput(vec4(color, 1.0)); }
