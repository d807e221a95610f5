// Private: the depth of what has been drawn, for a fragment stage.

#include "ingot/frame.glsl"

layout(set = 1) uniform sampler2D ingotSceneDepth_;

vec2 ingotScreenUV() { return gl_FragCoord.xy / ingotResolution(); }

vec3 ingotSceneInView_(vec2 uv) {
	vec4 p = ingotView_.inverseProjection * vec4(2.0 * uv - 1.0, textureLod(ingotSceneDepth_, uv, 0.0).r, 1.0);
	return p.xyz / max(p.w, 1e-9); // the far plane may be at infinity
}

float ingotSceneDepth(vec2 uv) { return -ingotSceneInView_(uv).z; }
vec3 ingotScenePosition(vec2 uv) { return (ingotView_.inverseView * vec4(ingotSceneInView_(uv), 1.0)).xyz; }
