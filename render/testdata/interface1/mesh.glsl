// A lit surface, under a strip in which each column shows what one function returns.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

uniform Finish {
	vec3 paint;  // @default(1) @color
	float rough; // @default(1) @range(0, 1)
};
uniform sampler2D plain; // @default(white) @colour
uniform sampler2D dark;  // @default(black)
uniform sampler2D clear; // @default(transparent)
uniform sampler2D bumps; // @default(normal)

void main() {
	vec2 uv = ingotUV();
	IngotSurface s = ingotStandardSurface();
	s.normal = ingotBump(s, texture(bumps, uv).xyz * 2 - 1, uv);
	s.baseColor = paint * texture(plain, uv).rgb;
	s.alpha = 1;
	s.metallic = 0;
	s.roughness = rough;
	s.occlusion = 1;
	s.emissive = texture(dark, uv).rgb + texture(clear, uv).a;

	const vec3 front = vec3(0, 0, 1);
	vec3 columns[] = {
		vec3(ingotTime(), ingotResolution() / 256),
		ingotCameraPosition() / 40,
		ingotToEye(vec3(-15, 0, 0)),
		-ingotSunDirection(),
		ingotSunLight() / 2,
		ingotTint().rgb,
		ingotGlow(),
		ingotUser().yzw,
		vec3(ingotSunVisibility(vec3(0), front), ingotSunVisibility(vec3(0.5, 0, 0), front), 0),
		ingotEnvironmentLight(front, 0),
		ingotEnvironmentLight(vec3(0, 1, 0), 0),
		ingotFog(vec3(1), vec3(0)),
		vec3(ingotUV2(), 0),
		ingotSurface(s.position, vec3(0, 3, 4)).normal,
	};
	vec4 shaded = ingotShade(s);
	ingotOutput(uv.y < 0.25 ? vec4(columns[int(uv.x * columns.length())], 1) : shaded);
}
