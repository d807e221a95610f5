// Mirrors the picture, and halves its light.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/post_fragment.glsl"

void main() { ingotOutput(vec4(ingotSceneColor(vec2(1 - ingotUV().x, ingotUV().y)) / 2, 1)); }
