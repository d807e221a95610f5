// Private: the sun's shadows.

#include "ingot/frame.glsl"

layout(set = 1) uniform sampler2DShadow ingotShadowMap_;

// Normal-offset shadow mapping, with four bilinear percentage-closer taps. The cascades lie in a row.
float ingotCascade_(int cascade, vec3 position, vec3 normal) {
	mat4 m = ingotFrame_.shadowMatrices[cascade];
	float texel = 2.0 / (ingotFrame_.shadowSide * length(vec3(m[0].x, m[1].x, m[2].x))); // metres
	float grazing = length(cross(normal, ingotFrame_.toSun));
	position += (normal * (0.3 + 1.5 * grazing) + ingotFrame_.toSun * 0.5) * texel;
	vec3 p = (m * vec4(position, 1.0)).xyz;
	float lit = 0.0, margin = 1.0 / ingotFrame_.shadowSide;
	for (int i = 0; i < 4; i++) {
		vec2 uv = clamp(p.xy * 0.5 + 0.5 + (vec2(i & 1, i >> 1) * 1.2 - 0.6) * margin, margin, 1.0 - margin);
		uv.x = (uv.x + float(cascade)) / float(ingotFrame_.shadowMatrices.length());
		lit += 0.25 * textureLod(ingotShadowMap_, vec3(uv, p.z), 0.0);
	}
	return lit;
}

// The finest cascade that holds the point is used, and fades into the next at its rim.
float ingotSunVisibility(vec3 position, vec3 normal) {
	float lit = 0.0, left = 1.0;
	for (int i = 0; i < ingotFrame_.shadowMatrices.length() && left > 0.0 && ingotFrame_.shadowSide > 0.0; i++) {
		vec3 p = (ingotFrame_.shadowMatrices[i] * vec4(position, 1.0)).xyz;
		float onward = smoothstep(0.9, 1.0, max(max(abs(p.x), abs(p.y)), abs(1.0 - 2.0 * p.z)));
		if (onward < 1.0) {
			lit += left * (1.0 - onward) * ingotCascade_(i, position, normal);
			left *= onward;
		}
	}
	return lit + left;
}
