// Four bands of glTF's extensions: no specular, a coloured one, sheen under a clear coat, and tinted glass.

#pragma stage fragment
#define INGOT_TRANSMISSION
#include "ingot/standard_fragment.glsl"

void main() {
	IngotSurface s = ingotStandardSurface();
	s.roughness = 0.0;
	switch (int(4.0 * ingotUV().x)) {
	case 0:
		s.baseColor = vec3(0.25);
		s.specular = 0.0;
		break;
	case 1:
		s.baseColor = vec3(0.0);
		s.ior = 3.0;
		s.specularColor = vec3(2.0, 1.0, 0.0);
		break;
	case 2:
		s.sheenColor = vec3(1.0);
		s.sheenRoughness = 0.5;
		s.clearcoat = 1.0;
		s.clearcoatRoughness = 0.2;
		s.clearcoatNormal = s.normal;
		break;
	default:
		s.specular = 0.0;
		s.transmission = 1.0;
		s.thickness = 0.5;
		s.attenuationColor = vec3(1.0, 0.5, 0.25);
		s.attenuationDistance = 1.0;
	}
	ingotOutput(ingotShade(s));
}
