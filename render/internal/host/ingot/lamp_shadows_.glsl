// Private: the shadows of point and spot lights.

struct IngotLampShadow_ {
	vec3 right; // of a spot's face
	float strength; // 0 for no shadow
	vec3 down;
	float zoom; // 1 over the slope of a tile's edge
	vec3 axis; // zero for a cube
	float halfSide; // texels
	uint middles[6]; // of the tiles, in texels, as two halves
	float slack; // metres by which the view's levels of detail stray
};

// An item for each of IngotLights.
layout(set = 1, std430) readonly buffer IngotLampShadows { IngotLampShadow_ items[]; } ingotLampShadows_;
layout(set = 1) uniform sampler2DShadow ingotLampShadowMap_;

// Normal-offset shadow mapping, with three by three bilinear percentage-closer taps. The
// four at the corners read every texel of the rest, so only a penumbra pays for those.
float ingotLampVisibility_(uint light, vec3 fromLight, vec3 normal, float cosine) {
	const float near = 0.03, atlasSide = 4096.0;
	float strength = ingotLampShadows_.items[light].strength;
	if (strength == 0.0) {
		return 1.0;
	}
	vec3 axis = ingotLampShadows_.items[light].axis, size = abs(fromLight);
	float focal = ingotLampShadows_.items[light].zoom * ingotLampShadows_.items[light].halfSide;
	float texel = (axis == vec3(0.0) ? max(size.x, max(size.y, size.z)) : dot(fromLight, axis)) / focal; // metres
	float off = max(texel * (0.5 + 2.0 * sqrt(max(1.0 - cosine * cosine, 0.0))), ingotLampShadows_.items[light].slack);
	// Moving towards the lamp lights the samples in a corner that are shaded from beyond it. More would leak through a thin wall.
	vec3 p = fromLight * (1.0 - min(off, 0.02) * inversesqrt(max(dot(fromLight, fromLight), 1e-3))) + normal * off;
	uint face = 0;
	if (axis == vec3(0.0)) {
		size = abs(p);
		face = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 2 : 4;
		p = face == 0 ? p.yzx : face == 2 ? p.zxy : p;
		face += p.z < 0.0 ? 1 : 0;
		p.xz *= p.z < 0.0 ? -1.0 : 1.0;
	} else {
		p = vec3(dot(p, ingotLampShadows_.items[light].right), dot(p, ingotLampShadows_.items[light].down), dot(p, axis));
	}
	uint middle = ingotLampShadows_.items[light].middles[face];
	float inverse = 1.0 / max(p.z, 1e-6), rim = ingotLampShadows_.items[light].halfSide - 2.0;
	vec3 at = vec3((vec2(middle & 0xffff, middle >> 16) + clamp(p.xy * (focal * inverse), -rim, rim)) / atlasSide, near * inverse);
#define INGOT_TAP_(x, y) textureLodOffset(ingotLampShadowMap_, at, 0.0, ivec2(x, y))
	float lit = 0.25 * (INGOT_TAP_(-1, -1) + INGOT_TAP_(1, -1) + INGOT_TAP_(-1, 1) + INGOT_TAP_(1, 1));
	if (lit > 0.0 && lit < 1.0) {
		lit = (4.0 * lit + INGOT_TAP_(0, -1) + INGOT_TAP_(-1, 0) + INGOT_TAP_(0, 0) + INGOT_TAP_(1, 0) + INGOT_TAP_(0, 1)) / 9.0;
	}
#undef INGOT_TAP_
	return mix(1.0, lit, strength);
}
