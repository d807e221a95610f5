// The scene's normals in red and green, and its depth in blue.

#pragma stage fragment
#include "ingot/post_fragment.glsl"

void main() { ingotOutput(vec3(ingotSceneNormal(ingotUV()).xy * 0.5 + 0.5, min(ingotSceneDepth(ingotUV()) / 4, 1))); }
