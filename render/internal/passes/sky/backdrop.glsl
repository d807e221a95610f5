// Shows the environment map behind the scene.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/frame.glsl"
#include "ingot/panorama_.glsl"

uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
	vec2 p = gl_FragCoord.xy / ingotResolution() * 2.0 - 1.0;
	p /= ingotFrame_.orthographic ? 2.0 * length(ingotFrame_.up) : 1.0; // parallel rays would show one colour
	vec3 direction = normalize(ingotFrame_.forward + p.x * ingotFrame_.right - p.y * ingotFrame_.up);
	vec3 light = textureLod(source, ingotPanorama_(direction) + vec2(ingotFrame_.mapTurn, 0.0), 0.0).rgb;
	result = vec4(min(light * ingotFrame_.mapIntensity, 6e4), 1.0);
}
