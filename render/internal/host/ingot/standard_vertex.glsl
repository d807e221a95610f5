// A whole vertex stage, which feeds ingot/standard_fragment.glsl.

#include "ingot/vertex.glsl"

in vec3 position;
in vec3 normal;
in vec4 tangent;
in vec2 uv;
in vec2 uv2;
in vec4 color;

out vec3 ingotPosition_;
out vec3 ingotNormal_;
out vec4 ingotTangent_;
out vec4 ingotUVs_;
out vec4 ingotVertexColor_;

#ifdef INGOT_DISPLACE
void ingotDisplace(inout vec3 worldPosition, inout vec3 worldNormal);
#endif

void main() {
	vec3 worldPosition = ingotWorldPosition(position);
	vec3 worldNormal = ingotWorldNormal(normal);
#ifdef INGOT_DISPLACE
	ingotDisplace(worldPosition, worldNormal);
#endif
	ingotPosition_ = worldPosition;
	ingotNormal_ = worldNormal;
	ingotTangent_ = ingotWorldTangent(tangent);
	ingotUVs_ = vec4(uv, uv2);
	ingotVertexColor_ = color;
	ingotEmit(worldPosition);
}
