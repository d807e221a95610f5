// Three bands: the colour, the depth and the place of what is behind the surface.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

void main() {
	vec2 uv = ingotScreenUV();
	vec3 bands[] = {ingotSceneColor(uv).gbr, vec3(min(ingotSceneDepth(uv) / 4, 1)), abs(ingotScenePosition(uv)) / 2};
	ingotOutput(bands[int(ingotUV().x * 3)]);
}
