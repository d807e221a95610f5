// A whole vertex stage for a layer. An instance is a batch of sprites, as
// instances of four vertices would leave most of a GPU's lanes idle.

#include "ingot/sprite_.glsl"
#include "ingot/srgb_.glsl"

struct IngotSpriteTurn_ { float rotation, scaleX, scaleY; };
struct IngotSpriteLook_ {
	vec2 sourceMin, sourceMax, size, pivot, redGreen, blueAlpha;
	uint image, flags;
};
struct IngotSpriteTrim_ {
	vec2 sliceMin, sliceMax, clipMin, clipMax, userXY, userZW;
	float radius, outline;
};
struct IngotSpriteImage_ { uint x, y, width, height, page; };

layout(set = 1, std430) readonly buffer IngotSpritePositions { vec2 items[]; } ingotPositions_;
layout(set = 1, std430) readonly buffer IngotSpriteTurns { IngotSpriteTurn_ items[]; } ingotTurns_;
layout(set = 1, std430) readonly buffer IngotSpriteLooks { IngotSpriteLook_ items[]; } ingotLooks_;
layout(set = 1, std430) readonly buffer IngotSpriteTrims { IngotSpriteTrim_ items[]; } ingotTrims_;
layout(set = 1, std430) readonly buffer IngotSpriteRanks { uint items[]; } ingotRanks_;
layout(set = 1, std430) readonly buffer IngotSpriteImages { IngotSpriteImage_ items[]; } ingotImages_;

struct IngotSpriteVertex {
	vec2 position;
	vec2 corner;
};

#ifdef INGOT_DISPLACE
void ingotDisplace(inout IngotSpriteVertex v);
#endif

vec2 ingotOr_(vec2 v, vec2 otherwise) { return v == vec2(0.0) ? otherwise : v; }

// Finds the sprite's pixels, and returns its size when it gives none.
vec2 ingotFindSource_(IngotSpriteLook_ look) {
	ingotFacts_ = uvec2(look.flags, 0);
	ingotSource_ = vec4(0.0, 0.0, 1.0, 1.0);
	if (look.image == 0) {
		return vec2(1.0);
	}
	IngotSpriteImage_ image = ingotImages_.items[look.image];
	vec2 whole = vec2(image.width, image.height);
	vec4 source = vec4(look.sourceMin, look.sourceMax);
	source = source == vec4(0.0) ? vec4(0.0, 0.0, whole) : clamp(source, vec4(0.0), whole.xyxy);
	ingotSource_ = source + vec2(image.x, image.y).xyxy;
	ingotFacts_ = uvec2(look.flags | ingotHasImage_, image.page);
	return (source.zw - source.xy) * ingotLayer_.texel;
}

// The normal map is laid out as the image is, at any size.
void ingotFindNormals_(IngotSpriteLook_ look) {
	ingotNormalSource_ = vec4(0.0);
	uint number = look.flags >> ingotNormalsShift_;
	if (number != 0) {
		IngotSpriteImage_ normals = ingotImages_.items[number], image = IngotSpriteImage_(0, 0, 1, 1, 0);
		if (look.image != 0) {
			image = ingotImages_.items[look.image];
		}
		vec2 scale = vec2(normals.width, normals.height) / vec2(image.width, image.height);
		ingotNormalSource_ = (ingotSource_ - vec2(image.x, image.y).xyxy) * scale.xyxy + vec2(normals.x, normals.y).xyxy;
		ingotFacts_.y |= normals.page << 16;
	}
}

void ingotPassTrim_(uint index, uint flags) {
	ingotSlice_ = ingotClip_ = ingotUser_ = vec4(0.0);
	ingotRound_ = vec2(0.0);
	if ((flags & ingotTrimmed_) != 0) {
		IngotSpriteTrim_ trim = ingotTrims_.items[index];
		vec2 span = max(ingotSource_.zw - ingotSource_.xy, 0.0), before = clamp(trim.sliceMin, vec2(0.0), span);
		ingotSlice_ = vec4(before, clamp(trim.sliceMax, vec2(0.0), span - before));
		ingotClip_ = vec4(trim.clipMin, trim.clipMax);
		ingotUser_ = vec4(trim.userXY, trim.userZW);
		ingotRound_ = max(vec2(trim.radius, trim.outline), 0.0);
	}
}

vec2 ingotToPixel_(vec2 position) {
	precise vec2 fromEye = position - ingotLayer_.eye;
	return ingotLayer_.middle + vec2(dot(fromEye, ingotLayer_.right), dot(fromEye, ingotLayer_.down));
}

void main() {
	gl_Position = vec4(2.0, 2.0, 0.0, 1.0); // out of sight
	uint index = gl_InstanceIndex * ingotLayer_.batch + gl_VertexIndex / 4;
	if (index >= ingotLayer_.count) {
		return;
	}
	if (ingotLayer_.sorted) {
		index = ingotRanks_.items[index];
	}
	vec2 pivot = ingotPositions_.items[index];
#ifndef INGOT_DISPLACE
	vec2 middle = ingotResolution() / 2.0;
	if (any(greaterThan(abs(ingotToPixel_(pivot) - middle), middle + ingotLayer_.margin))) {
		return;
	}
#endif
	IngotSpriteLook_ look = ingotLooks_.items[index];
	IngotSpriteTurn_ turn = ingotTurns_.items[index];
	vec2 natural = ingotFindSource_(look), size = ingotOr_(look.size, natural);
	ingotPassTrim_(index, look.flags);
	if (ingotIsLit_) {
		ingotFindNormals_(look);
	}
	ingotTint_ = (look.flags & ingotHasTint_) != 0 ? vec4(look.redGreen, look.blueAlpha) : vec4(1.0);
	if (ingotBlendsSRGB_) {
		ingotEncodedTint_ = ingotToSRGB_(ingotTint_.rgb);
	}

	vec2 scale = ingotOr_(vec2(turn.scaleX, turn.scaleY), vec2(1.0));
	ingotExtent_ = abs(vec4(size, scale * length(ingotLayer_.right)));
	vec2 pixels = ingotExtent_.xy * ingotExtent_.zw;
	bool sliced = ingotSlice_ != vec4(0.0), nearest = ingotLayer_.nearest == 1;
	bool shrunk = any(greaterThan(natural / ingotLayer_.texel, 1.01 * pixels));
	if (ingotLayer_.nearest == 2) { // a turned image at its own size, such as a glyph, would be jagged
		vec2 zoom = sliced ? ingotExtent_.zw * ingotLayer_.texel : pixels / natural * ingotLayer_.texel;
		nearest = min(zoom.x, zoom.y) > (turn.rotation == 0.0 ? 0.99 : 1.01);
	}
	if (nearest) {
		ingotFacts_.x |= ingotNearest_;
	}
	if (!sliced && (!shrunk || nearest)) {
		ingotFacts_.x |= ingotPlain_;
	}
	bool shown = (look.flags & ingotHidden_) == 0 && all(greaterThan(vec4(natural, pixels), vec4(0.0)));

	// Upright rectangles keep hard edges, which meet their neighbours' with no seam.
	vec2 across = turn.rotation == 0.0 ? vec2(1.0, 0.0) : vec2(cos(turn.rotation), sin(turn.rotation));
	if (min(abs(across.x), abs(across.y)) < 5e-4) { // all that Vulkan promises of a sine
		across = round(across);
	}
	vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1 & 1), share = corner;
	if (ingotRound_ != vec2(0.0) || look.image == 0 && across.x * across.y != 0.0) {
		ingotFacts_.x |= ingotSmooth_;
		share += (corner - 0.5) * 2.0 / pixels;
	}
	ingotShare_ = mix(share, 1.0 - share, bvec2(look.flags & ingotFlipX_, look.flags & ingotFlipY_));

	// The corner is found in the layer before the camera is applied, so that tiles agree on it.
	vec2 local = (share - ((look.flags & ingotHasPivot_) != 0 ? look.pivot : vec2(0.5))) * size * scale * vec2(1.0, -ingotLayer_.ySign);
	precise vec2 position = pivot + (across * local.x + vec2(-across.y, across.x) * local.y);
#ifdef INGOT_DISPLACE
	IngotSpriteVertex v = IngotSpriteVertex(position, corner);
	ingotDisplace(v);
	position = v.position;
#endif
	vec2 pixel = round(ingotToPixel_(position) * 256.0) / 256.0; // as the rasteriser will, so that the image moves with the edges
	bool finite = all(lessThan(floatBitsToUint(pixel) & 0x7fffffffu, uvec2(0x7f800000u))); // a driver may take isnan to be false
	if (shown && finite) {
		gl_Position.xy = pixel / ingotResolution() * 2.0 - 1.0;
	}
}
