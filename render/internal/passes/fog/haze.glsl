// Fogs the backdrop as a surface at the far plane would be, so that the two meet with no line.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/fog_.glsl"

layout(location = 0) out vec4 result;

void main() {
	vec2 p = gl_FragCoord.xy / ingotResolution() * 2.0 - 1.0;
	vec3 aside = p.x * ingotFrame_.right - p.y * ingotFrame_.up, eye, direction;
	float far = ingotAir_.items[0].far;
	vec3 position = ingotCameraPosition() + ingotFrame_.forward * far + aside * (ingotFrame_.orthographic ? 1.0 : far);
	ingotSightLine_(position, eye, direction);
	float hidden = 1.0 - ingotTransmittance_(eye, position);
	if (ingotAir_.items[0].falloff == 0.0) { // fog that never thins would hide all of the sky
		hidden *= 1.0 - smoothstep(0.0, 0.3, direction.y);
	}
	result = vec4(min(ingotFogColor_(direction), 6e4), hidden);
}
