// What a vertex stage needs to place an instance.

#include "ingot/frame.glsl"

// The columns are the rows of an affine matrix.
layout(set = 0, std430) readonly buffer IngotTransforms { mat3x4 items[]; } ingotTransforms_;
layout(set = 1) uniform IngotPass { mat4 viewProjection; } ingotPass_;
layout(set = 1, std430) readonly buffer IngotVisible { uint items[]; } ingotVisible_;

// The row that all instances of a Draw share. It is negative for a scene's instances.
layout(push_constant) uniform IngotDraw { int row; } ingotDraw_;

flat out uint ingotInstanceOut_;

uint ingotInstance_() { return ingotDraw_.row < 0 ? ingotVisible_.items[gl_InstanceIndex] : uint(ingotDraw_.row); }

#include "ingot/look_.glsl"

mat3 ingotBasis_() { return transpose(mat3(ingotTransforms_.items[ingotInstance_()])); }

vec3 ingotUnit_(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

vec3 ingotWorldPosition(vec3 local) { return vec4(local, 1.0) * ingotTransforms_.items[ingotInstance_()]; }

// The cofactor matrix is the inverse transpose times the determinant, and needs no division.
vec3 ingotWorldNormal(vec3 local) {
	mat3 m = ingotBasis_();
	mat3 cofactor = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
	return ingotUnit_(cofactor * local) * (dot(m[0], cofactor[0]) < 0.0 ? -1.0 : 1.0);
}

vec4 ingotWorldTangent(vec4 local) {
	mat3 m = ingotBasis_();
	return vec4(ingotUnit_(m * local.xyz), determinant(m) < 0.0 ? -local.w : local.w);
}

void ingotEmit(vec3 world) {
	gl_Position = ingotPass_.viewProjection * vec4(world, 1.0);
	gl_PointSize = 1.0;
	ingotInstanceOut_ = ingotInstance_();
}
