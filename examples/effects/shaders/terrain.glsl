// Terrain from a texture array: sand, grass and snow by height, and rock where it is steep.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

uniform Terrain {
	float tile;      // @default(3) the side of a texture, in metres
	float grassLine; // @default(0.92) metres above the water
	float snowLine;  // @default(19)
	float steep;     // @default(0.62) the slope at which rock shows, in radians
};

uniform sampler2DArray ground; // @color

const int sand = 0, grass = 1, rock = 2, snow = 3;

vec4 layer(int index, vec2 metres) { return texture(ground, vec3(metres / tile, index)); }

// Alpha is a texel's height, so a layer's high spots come through first.
vec4 cover(vec4 below, vec4 above, float past, float width) {
	return mix(below, above, smoothstep(-0.2, 0.2, past / width + above.a - below.a));
}

void main() {
	IngotSurface s = ingotStandardSurface();
	vec3 p = s.position;
	vec2 facing = s.normal.xz * s.normal.xz + 1e-6; // rock is laid on from the two sides, so that a cliff does not stretch it
	vec4 cliff = mix(layer(rock, p.zy / 3), layer(rock, p.xy / 3), facing.y / (facing.x + facing.y));

	vec4 color = cover(layer(sand, p.xz), layer(grass, p.xz), p.y - grassLine, 0.3);
	color = cover(color, cliff, acos(min(s.normal.y, 1)) - steep, 0.2);
	color = cover(color, layer(snow, p.xz / 5), p.y - snowLine + 20 * (s.normal.y - 1), 5);

	s.baseColor *= color.rgb;
	s.roughness = 1;
	ingotOutput(ingotShade(s));
}
