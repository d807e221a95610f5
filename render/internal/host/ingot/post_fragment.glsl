// What the fragment stage of a full-screen pass needs.

#include "ingot/frame.glsl"

layout(set = 1) uniform sampler2D ingotPostSource_;

vec2 ingotUV() { return gl_FragCoord.xy / ingotResolution(); }
vec3 ingotSceneColor(vec2 uv) { return textureLod(ingotPostSource_, uv, 0.0).rgb; }

#ifdef INGOT_SHADOW
void ingotOutput(vec3 color) {}
#else
layout(location = 0) out vec4 ingotColor_;

void ingotOutput(vec3 color) { ingotColor_ = vec4(clamp(color, 0.0, 6e4), 1.0); }
#endif

void ingotOutput(vec4 color) { ingotOutput(color.rgb); }
