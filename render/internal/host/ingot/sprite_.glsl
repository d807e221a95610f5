// Private: what the two stages of a layer's shader share.

#include "ingot/frame.glsl"

layout(set = 1) uniform IngotSpriteLayer {
	vec2 eye, middle; // one point, in the layer and in the picture
	vec2 right, down; // the picture's axes in the layer, as long as a unit is in pixels
	float texel;      // units to an image's pixel
	float ySign;      // 1 if Y is up
	float margin;     // pixels; no sprite reaches so far from its position
	uint count;
	uint batch; // sprites to an instance
	bool sorted;
	uint nearest; // 0 for no sprite, 1 for all, 2 for those that lose no detail by it
	bool premultiplied; // of what ingotOutput is given
} ingotLayer_;

layout(constant_id = 2002) const uint ingotSpriteFeatures_ = 0;

const bool ingotBlendsSRGB_ = (ingotSpriteFeatures_ & 1) != 0;
const bool ingotHasHeadroom_ = (ingotSpriteFeatures_ & 2) != 0;
const bool ingotIsLit_ = (ingotSpriteFeatures_ & 4) != 0;

const uint ingotFlipX_ = 1, ingotFlipY_ = 2, ingotHidden_ = 4, ingotAdditive_ = 8, ingotTrimmed_ = 16, ingotHasPivot_ = 32, ingotHasTint_ = 64;
const uint ingotNormalsShift_ = 7; // the flags above these number its normal map
// These the vertex stage adds.
const uint ingotNearest_ = 1u << 28, ingotPlain_ = 1u << 29, ingotHasImage_ = 1u << 30, ingotSmooth_ = 1u << 31;

#ifdef STAGE_VERTEX
#define INGOT_VARYING_ out
#else
#define INGOT_VARYING_ in
#endif

INGOT_VARYING_ vec2 ingotShare_;       // of the sprite's size, flipped as its image is
flat INGOT_VARYING_ uvec2 ingotFacts_; // flags and page; if the layer is lit, the normal map's page is in the high 16 bits
flat INGOT_VARYING_ vec2 ingotRound_;  // radius and outline
flat INGOT_VARYING_ vec4 ingotExtent_; // size, and the picture's pixels to a unit of it
flat INGOT_VARYING_ vec4 ingotSource_; // in the page
flat INGOT_VARYING_ vec4 ingotTint_;
flat INGOT_VARYING_ vec4 ingotSlice_;
flat INGOT_VARYING_ vec4 ingotClip_;
flat INGOT_VARYING_ vec4 ingotUser_;
flat INGOT_VARYING_ vec3 ingotEncodedTint_; // if the layer blends in sRGB
flat INGOT_VARYING_ vec4 ingotNormalSource_; // if it is lit; zero for none

vec4 ingotTint() { return ingotTint_; }
vec4 ingotUser() { return ingotUser_; }
