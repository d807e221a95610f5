// Shows the environment's light behind the scene, for a reflection probe.

#pragma stage vertex
#include "ingot/post_vertex.glsl"

#pragma stage fragment
#include "ingot/sky_.glsl"

layout(location = 0) out vec4 result;

void main() {
	vec2 p = gl_FragCoord.xy / ingotResolution() * 2.0 - 1.0;
	result = vec4(min(ingotEnvironmentLight(normalize(ingotFrame_.forward + p.x * ingotFrame_.right - p.y * ingotFrame_.up), 0.0), 6e4), 1.0);
}
