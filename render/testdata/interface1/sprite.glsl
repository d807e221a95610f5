// Widens a sprite by 32, and shows what each function returns in a row.

#pragma stage vertex
#define INGOT_DISPLACE
#include "ingot/sprite_vertex.glsl"

void ingotDisplace(inout IngotSpriteVertex v) { v.position.x += 32 * v.corner.x; }

#pragma stage fragment
#include "ingot/sprite_fragment.glsl"

void main() {
	vec3 rows[] = {
		ingotSpriteColor().rgb,
		ingotSpriteImage(vec2(0.9, 0.5)).rgb,
		vec3(ingotSourceSize() / 4, 0),
		vec3(ingotLayerPosition() / 64, 0),
		ingotTint().rgb,
		ingotUser().yzw,
	};
	ingotOutput(rows[int(ingotUV().y * rows.length())]);
}
