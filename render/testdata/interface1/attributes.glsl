// A vertex stage of its own, which reads every attribute. Only its left half casts a shadow.

#ifdef STAGE_FRAGMENT
#define VARYING in
#else
#define VARYING out
#endif

VARYING vec3 paint;
VARYING float across;

#pragma stage vertex
#include "ingot/vertex.glsl"

in vec3 position;
in vec3 normal;
in vec4 tangent;
in vec2 uv;
in vec2 uv2;
in vec4 color;

void main() {
	paint = ingotWorldNormal(normal) / 2 + ingotWorldTangent(tangent).xyz / 4 + vec3(uv2, 0) * color.rgb * ingotTint().rgb;
	across = uv.x;
	ingotEmit(ingotWorldPosition(position));
}

#pragma stage fragment
#include "ingot/fragment.glsl"
#include "ingot/lighting.glsl"

void main() {
#ifdef INGOT_SHADOW
	if (across > 0.5) {
		discard;
	}
#endif
	ingotOutput(paint);
}
