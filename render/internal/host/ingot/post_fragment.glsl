// What the fragment stage of a full-screen pass needs.

#include "ingot/scene_.glsl"

layout(set = 1) uniform sampler2D ingotPostSource_;
layout(set = 1) uniform sampler2D ingotSceneNormals_;

vec2 ingotUV() { return ingotScreenUV(); }
vec3 ingotSceneColor(vec2 uv) { return textureLod(ingotPostSource_, uv, 0.0).rgb; }

// The step across the surface to the next pixel, from whichever neighbour is more likely to be on it.
vec3 ingotAlongSurface_(vec2 uv, vec2 pixel) {
	vec3 here = ingotSceneInView_(uv), ahead = ingotSceneInView_(uv + pixel) - here, behind = here - ingotSceneInView_(uv - pixel);
	return mat3(ingotView_.inverseView) * (abs(ahead.z) < abs(behind.z) ? ahead : behind);
}

// A shader that made no IngotSurface leaves zero, and its surface gets the normal of its depth.
vec3 ingotSceneNormal(vec2 uv) {
	vec3 normal = textureLod(ingotSceneNormals_, uv, 0.0).xyz;
	if (dot(normal, normal) > 0.25) {
		return normalize(normal);
	}
	if (textureLod(ingotSceneDepth_, uv, 0.0).r == 0.0) {
		return vec3(0.0);
	}
	vec2 pixel = 1.0 / ingotResolution();
	normal = normalize(cross(ingotAlongSurface_(uv, vec2(0.0, pixel.y)), ingotAlongSurface_(uv, vec2(pixel.x, 0.0))));
	return normal * sign(determinant(mat3(ingotView_.inverseView))); // a mirror's view is left-handed
}

#ifdef INGOT_SHADOW
void ingotOutput(vec3 color) {}
#else
layout(location = 0) out vec4 ingotColor_;

void ingotOutput(vec3 color) { ingotColor_ = vec4(clamp(color, 0.0, 6e4), 1.0); }
#endif

void ingotOutput(vec4 color) { ingotOutput(color.rgb); }
