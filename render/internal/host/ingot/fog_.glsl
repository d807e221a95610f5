// Private: the air between a surface and the eye.

#include "ingot/features_.glsl"
#include "ingot/sky_.glsl"

struct IngotAir_ {
	vec4 mirror; // the plane at which a mirror's view starts, or zero
	float falloff;
	float height;
	float sky; // the share of the colour that is the sky's
	float far;
};

layout(set = 1, std430) readonly buffer IngotAir { IngotAir_ items[]; } ingotAir_;

// The sky is blurred, or its clouds would show through hills. It is read above the horizon, or the ground would muddy the fog.
vec3 ingotFogColor_(vec3 direction) {
	direction.y = length(vec2(max(direction.y, 0.0), 0.2));
	return mix(ingotFrame_.background, ingotEnvironmentLight(normalize(direction), 0.5), ingotAir_.items[0].sky);
}

// The share of a point's light that reaches the eye, by the integral of a density that falls exponentially with height.
float ingotTransmittance_(vec3 eye, vec3 position) {
	IngotAir_ air = ingotAir_.items[0];
	float behind = max(-dot(air.mirror, vec4(eye, 1.0)), 0.0);
	eye = mix(eye, position, behind / (behind + max(dot(air.mirror, vec4(position, 1.0)), 1e-9)));
	float densest = ingotFrame_.fog * exp(min(air.falloff * (air.height - min(eye.y, position.y)), 40.0));
	float fall = air.falloff * abs(position.y - eye.y);
	float mean = fall < 0.01 ? 1.0 - 0.5 * fall : (1.0 - exp(-fall)) / fall;
	return exp(-densest * mean * distance(eye, position));
}

// The direction is that of the backdrop at the point's pixel.
void ingotSightLine_(vec3 position, out vec3 eye, out vec3 direction) {
	eye = ingotCameraPosition();
	direction = position - eye;
	if (ingotFrame_.orthographic) {
		vec3 aside = direction - ingotFrame_.forward * dot(direction, ingotFrame_.forward);
		eye += aside;
		direction = ingotFrame_.forward + aside / (2.0 * length(ingotFrame_.up));
	}
	direction *= inversesqrt(max(dot(direction, direction), 1e-30));
}

vec3 ingotFog(vec3 color, vec3 position) {
	if (ingotHasAir_) {
		vec3 eye, direction;
		ingotSightLine_(position, eye, direction);
		return mix(ingotFogColor_(direction), color, ingotTransmittance_(eye, position));
	}
	return mix(ingotFrame_.background, color, exp(-ingotFrame_.fog * distance(position, ingotCameraPosition())));
}
