// Changes every field of a vertex, and shows them in four rows.

#ifdef STAGE_VERTEX
uniform Move {
	float shift; // @default(0.5)
};
#endif

#pragma stage vertex
#define INGOT_DISPLACE
#include "ingot/standard_vertex.glsl"

void ingotDisplace(inout IngotVertex v) {
	v.position.x += shift;
	v.normal = 0.8 * v.normal + vec3(0, 0.6, 0);
	v.tangent = vec4(0, 0.8, -0.6, v.tangent.w);
	v.uv = v.uv2.yx;
	v.uv2 /= 2;
	v.color.rgb *= vec3(1, 0.5, 0.25);
}

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

void main() {
	IngotSurface s = ingotStandardSurface();
	vec3 rows[] = {s.normal, abs(ingotBump(s, vec3(1, 0, 0), ingotUV())), vec3(ingotUV(), ingotUV2().x), s.baseColor};
	ingotOutput(rows[int(2 - 4 * s.position.y)]);
}
