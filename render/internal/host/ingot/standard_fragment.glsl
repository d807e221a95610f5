// Lighting, and the outputs of ingot/standard_vertex.glsl, for a fragment stage.

#include "ingot/lighting.glsl"

in vec3 ingotPosition_;
in vec3 ingotNormal_;
in vec4 ingotTangent_;
in vec4 ingotUVs_;
in vec4 ingotVertexColor_;

vec2 ingotUV() { return ingotUVs_.xy; }
vec2 ingotUV2() { return ingotUVs_.zw; }

// Points and lines without normals are marked by their tangent's w.
bool ingotHasNoSurface_() { return abs(ingotTangent_.w) > 1.5 && ingotNormal_ == vec3(0.0); }

IngotSurface ingotStandardSurface() {
	vec3 normal = gl_FrontFacing ? ingotNormal_ : -ingotNormal_;
	vec3 right = dFdx(ingotPosition_), down = dFdy(ingotPosition_);
	if (dot(normal, normal) < 1e-12) { // the mesh has none; lines and points have no facet either
		vec3 facet = cross(down, right);
		float pixel = dot(right, right) + dot(down, down);
		normal = dot(facet, facet) > max(1e-4 * pixel * pixel, 1e-36) ? facet : ingotCameraPosition() - ingotPosition_;
	}
	IngotSurface s = ingotSurface(ingotPosition_, normal);
	s.baseColor *= ingotVertexColor_.rgb;
	s.alpha *= ingotVertexColor_.a;
	return s;
}

// A mesh without tangents gets them from how uv changes across the screen.
vec3 ingotBump(IngotSurface s, vec3 bump, vec2 uv) {
	float side = gl_FrontFacing ? 1.0 : -1.0;
	vec3 normal = s.normal * side;
	vec3 right = dFdx(s.position), down = dFdy(s.position);
	vec2 uvRight = dFdx(uv), uvDown = dFdy(uv);
	vec4 tangent = ingotTangent_;
	if (dot(tangent.xyz, tangent.xyz) < 1e-12) {
		float area = sign(uvRight.x * uvDown.y - uvRight.y * uvDown.x);
		tangent.xyz = (right * uvDown.y - down * uvRight.y) * area;
		tangent.w = area * side;
	}
	vec3 across = tangent.xyz - normal * dot(normal, tangent.xyz);
	if (dot(across, across) < 1e-36) {
		return s.normal;
	}
	across = normalize(across);
	vec3 up = cross(normal, across) * (tangent.w < 0.0 ? -1.0 : 1.0);
	return normalize(mat3(across, up, normal) * bump) * side;
}
