// For a fragment stage that follows card.glsl.

#include "ingot/lighting.glsl"

in vec3 world;
flat in vec3 front;
flat in vec4 paint;

void shade(vec4 color) {
	if (ingotUser().y > 0) {
		IngotSurface s = ingotSurface(world, faceforward(front, -ingotToEye(world), front));
		s.baseColor = color.rgb;
		s.alpha = color.a;
		s.roughness = 1;
		ingotOutput(ingotShade(s));
	} else {
		ingotOutput(vec4(ingotFog(color.rgb, world), color.a));
	}
}
