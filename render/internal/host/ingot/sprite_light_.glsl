// Private: the 2D lights at a pixel, from the lists of passes/lights2d. Lengths are in the picture's pixels.

struct IngotSpriteLighting_ {
	vec3 ambient;
	uint columns, words; // of cells; in each one's mask of lights
};
struct IngotSpriteLight_ {
	vec3 color;
	float range;
	vec2 position, cone;
	float coneOffset, perHeight, radius;
	uint sectors; // where their starts are in the lists, or 0 if nothing shades it
};
struct IngotSpriteEdge_ {
	vec2 from, to; // from its light
	float distance, perRim;
};

layout(set = 1, std430) readonly buffer IngotSpriteLighting { IngotSpriteLighting_ items[]; } ingotLighting_;
layout(set = 1, std430) readonly buffer IngotSpriteLights { IngotSpriteLight_ items[]; } ingotSpriteLights_;
layout(set = 1, std430) readonly buffer IngotSpriteLightLists { uint items[]; } ingotLightLists_;
layout(set = 1, std430) readonly buffer IngotSpriteEdges { IngotSpriteEdge_ items[]; } ingotEdges_;

// The share of a light that reaches a pixel. The light is a segment that faces the pixel, and each edge is projected onto
// it. Light that has entered a solid fades across its rim, and is all gone once it leaves; one inside a solid shines out.
float ingotUnshadowed_(IngotSpriteLight_ light, vec2 pixel, float span) {
	vec2 toLight = -pixel / span;
	mat2 facing = mat2(toLight.y, toLight.x, -toLight.x, toLight.y); // the pixel is at the origin, and the light up Y
	float angle = 1.0 - pixel.x / (abs(pixel.x) + abs(pixel.y));
	uint sector = light.sectors + (uint((pixel.y < 0.0 ? 4.0 - angle : angle) * 16.0) & 63);
	float entered = 0.0, faded = 0.0, left = 0.0, hidden = 0.0;
	for (uint i = ingotLightLists_.items[sector], end = ingotLightLists_.items[sector + 1]; i < end && hidden < 0.999; i++) {
		IngotSpriteEdge_ edge = ingotEdges_.items[i];
		if (edge.distance > max(span, light.radius)) {
			break;
		}
		vec2 a = facing * (edge.from - pixel), b = facing * (edge.to - pixel);
		vec2 y = clamp(vec2(a.y, b.y), 1e-3, span), x = vec2(a.x, b.x);
		if (a.y != b.y) {
			x += (y - vec2(a.y, b.y)) * ((b.x - a.x) / (b.y - a.y));
		} else if (y.x != a.y) {
			continue;
		}
		vec2 onLight = x / y * (span / light.radius), seen = clamp(onLight, -1.0, 1.0), shares = smoothstep(-1.0, 1.0, seen);
		float share = y.x == y.y && y.x != a.y && y.y != b.y ? 0.0 : shares.x - shares.y;
		if (share > 0.0) {
			float ray = (seen.x + seen.y) / 2.0 * light.radius / span;
			vec2 off = x - ray * y;
			float depth = mix(y.x, y.y, clamp(off.x / max(off.x - off.y, 1e-6), 0.0, 1.0)), clear = max(1.0 - depth * edge.perRim, 0.0);
			entered += share;
			faded += share * (1.0 - clear * clear);
		} else {
			left -= share;
		}
		hidden = max(faded, min(entered, left));
	}
	return hidden < 0.999 ? 1.0 - hidden : 0.0;
}

// The normal has Z towards the viewer. Light is relative to what a flat sprite gets, so that a flat map changes nothing.
vec3 ingotLightAt_(vec2 pixel, vec3 normal) {
	IngotSpriteLighting_ lighting = ingotLighting_.items[0];
	uvec2 cell = uvec2(pixel) / 32;
	vec3 sum = lighting.ambient;
	for (uint word = 0; word < lighting.words; word++) {
		for (uint mask = ingotLightLists_.items[(cell.y * lighting.columns + cell.x) * lighting.words + word]; mask != 0; mask &= mask - 1) {
			IngotSpriteLight_ light = ingotSpriteLights_.items[32 * word + findLSB(mask)];
			vec2 away = pixel - light.position;
			away.x += away == vec2(0.0) ? 0.01 : 0.0;
			float span = length(away), near = max(1.0 - span / light.range, 0.0);
			float strength = near * near * smoothstep(0.0, 1.0, dot(away, light.cone) / span + light.coneOffset);
			strength *= clamp(normal.z - dot(normal.xy, away) * light.perHeight, 0.0, 4.0);
			if (strength > 0.0 && light.sectors != 0) {
				strength *= ingotUnshadowed_(light, away, span);
			}
			sum += light.color * strength;
		}
	}
	return sum;
}
