// Morphs and skins one mesh, into the vertex buffers that every pass then draws.

#pragma stage compute
#include "group.glsl"

// Not a uniform block: with one that steers these branches, lavapipe 22.3 leaks memory at every use.
layout(std430) readonly buffer Deformation {
	uint vertexCount;
	uint targetCount; // of those with a weight
	uint skinned;
	bool hasNormals, hasTangents;
};

// For each vertex, a shape, four joints and their weights. Then each target's shapes.
layout(std430) readonly buffer Rig { float rig[]; };
// The index and weight of each target, then the joints' matrices.
layout(std430) readonly buffer Posture { float posture[]; };
layout(std430) writeonly buffer Positions { float positions[]; };
layout(std430) writeonly buffer Normals { float normals[]; };
layout(std430) writeonly buffer Tangents { float tangents[]; };

const uint shapeSize = 9, restSize = shapeSize + 8;

vec3 rig3(uint at) { return vec3(rig[at], rig[at + 1], rig[at + 2]); }

// The columns are a position, a normal and a tangent.
mat3 shapeAt(uint at) { return mat3(rig3(at), rig3(at + 3), rig3(at + 6)); }

vec3 posture3(uint at) { return vec3(posture[at], posture[at + 1], posture[at + 2]); }

mat4x3 joint(uint index) {
	uint at = 2 * targetCount + 16 * index;
	return mat4x3(posture3(at), posture3(at + 4), posture3(at + 8), posture3(at + 12));
}

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

void main() {
	uint v = groupIndex() * groupSize + gl_LocalInvocationIndex;
	if (v >= vertexCount) {
		return;
	}
	mat3 shape = shapeAt(v * restSize);
	for (uint t = 0; t < targetCount; t++) {
		shape += posture[2 * t + 1] * shapeAt(vertexCount * restSize + (uint(posture[2 * t]) * vertexCount + v) * shapeSize);
	}
	if (skinned != 0) {
		mat4x3 m = mat4x3(0.0);
		for (uint i = 0; i < 4; i++) {
			uint at = v * restSize + shapeSize + i;
			if (rig[at + 4] != 0.0) {
				m += rig[at + 4] * joint(uint(rig[at]));
			}
		}
		mat3 cofactor = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
		float side = dot(m[0], cofactor[0]) < 0.0 ? -1.0 : 1.0;
		shape = mat3(m * vec4(shape[0], 1.0), side * cofactor * shape[1], m * vec4(shape[2], 0.0));
	}
	vec3 normal = unit(shape[1]), tangent = unit(shape[2]);
	for (uint i = 0; i < 3; i++) {
		positions[3 * v + i] = shape[0][i];
		if (hasNormals) {
			normals[3 * v + i] = normal[i];
		}
		if (hasTangents) {
			tangents[4 * v + i] = tangent[i];
		}
	}
}
