// A whole vertex stage, which feeds ingot/standard_fragment.glsl.

#include "ingot/vertex.glsl"

in vec3 ingotMeshPosition_;
in vec3 ingotMeshNormal_;
in vec4 ingotMeshTangent_;
in vec2 ingotMeshUV_;
in vec2 ingotMeshUV2_;
in vec4 ingotMeshColor_;

out vec3 ingotPosition_;
out vec3 ingotNormal_;
out vec4 ingotTangent_;
out vec4 ingotUVs_;
out vec4 ingotVertexColor_;

struct IngotVertex {
	vec3 position;
	vec3 normal;
	vec4 tangent;
	vec2 uv;
	vec2 uv2;
	vec4 color;
};

#ifdef INGOT_DISPLACE
void ingotDisplace(inout IngotVertex v);
#endif

void main() {
	IngotVertex v = IngotVertex(ingotWorldPosition(ingotMeshPosition_), ingotWorldNormal(ingotMeshNormal_),
		ingotWorldTangent(ingotMeshTangent_), ingotMeshUV_, ingotMeshUV2_, ingotMeshColor_);
#ifdef INGOT_DISPLACE
	ingotDisplace(v);
#endif
	ingotPosition_ = v.position;
	ingotNormal_ = v.normal;
	ingotTangent_ = v.tangent;
	ingotUVs_ = vec4(v.uv, v.uv2);
	ingotVertexColor_ = v.color;
	ingotEmit(v.position);
}
