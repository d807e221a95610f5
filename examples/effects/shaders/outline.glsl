// A full-screen pass that inks silhouettes, from the scene's depth, and creases, from its normals.

#pragma stage fragment
#include "ingot/post_fragment.glsl"

uniform Outline {
	vec3 ink;     // @default(0.2, 0.13, 0.2) @color what a line multiplies the picture by
	float gap;    // @default(0.04) the least step in depth that is a silhouette, as a share of the depth
	float crease; // @default(0.7) the least angle that is a crease, in radians
	float reach;  // @default(60) the metres at which lines have faded out
};

// Inks the nearer side of a step, and the top or left side of a crease.
bool edge(vec2 uv, vec2 next) {
	// The reciprocal of depth is linear across a plane, so its second difference is zero at any slant.
	float depth = ingotSceneDepth(uv), after = ingotSceneDepth(uv + next);
	float bend = 2 - depth / ingotSceneDepth(uv - next) - depth / after;
	bool touching = abs(after - depth) < gap * depth;
	return bend > gap || touching && dot(ingotSceneNormal(uv), ingotSceneNormal(uv + next)) < cos(crease);
}

void main() {
	vec2 uv = ingotUV(), pixel = ceil(ingotResolution().y / 800) / ingotResolution();
	vec3 color = ingotSceneColor(uv);
	float strength = 1 - smoothstep(0.3 * reach, reach, ingotSceneDepth(uv));
	if (strength > 0 && (edge(uv, vec2(pixel.x, 0)) || edge(uv, vec2(0, pixel.y)))) {
		color *= mix(vec3(1), ink, strength);
	}
	ingotOutput(color);
}
