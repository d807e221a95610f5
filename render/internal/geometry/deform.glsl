// Morphs and skins copies of one mesh, into the vertex buffers that every pass then draws.

#pragma stage compute
#include "group.glsl"

struct Copy {
	uint firstVertex;
	uint posture;     // where its own begins
	uint targetCount; // of those with a weight
	bool skinned;
};

// Not a uniform block: with one that steers these branches, lavapipe 22.3 leaks memory at every use.
layout(std430) readonly buffer Deformation {
	uint vertexCount, copyCount;
	bool hasNormals, hasTangents;
};

layout(std430) readonly buffer Copies { Copy copies[]; };
// For each vertex, a shape, four joints and their weights. Then each target's shapes.
layout(std430) readonly buffer Rig { float rig[]; };
// For each copy, the index and weight of each target, then three rows of each joint's matrix.
layout(std430) readonly buffer Postures { vec4 postures[]; };
layout(std430) writeonly buffer Positions { float positions[]; };
layout(std430) writeonly buffer Normals { float normals[]; };
layout(std430) writeonly buffer Tangents { float tangents[]; };

const uint shapeSize = 9, restSize = shapeSize + 8;

vec3 rig3(uint at) { return vec3(rig[at], rig[at + 1], rig[at + 2]); }

// The columns are a position, a normal and a tangent.
mat3 shapeAt(uint at) { return mat3(rig3(at), rig3(at + 3), rig3(at + 6)); }

mat3x4 jointAt(uint at) { return mat3x4(postures[at], postures[at + 1], postures[at + 2]); }

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

void main() {
	uint groupsToACopy = (vertexCount + groupSize - 1) / groupSize;
	uint c = groupIndex() / groupsToACopy, v = groupIndex() % groupsToACopy * groupSize + gl_LocalInvocationIndex;
	if (c >= copyCount || v >= vertexCount) {
		return;
	}
	Copy copy = copies[c];
	mat3 shape = shapeAt(v * restSize);
	for (uint t = 0; t < copy.targetCount; t++) {
		vec4 target = postures[copy.posture + t];
		shape += target.y * shapeAt(vertexCount * restSize + (uint(target.x) * vertexCount + v) * shapeSize);
	}
	if (copy.skinned) {
		mat3x4 rows = mat3x4(0.0);
		for (uint i = 0; i < 4; i++) {
			uint at = v * restSize + shapeSize + i;
			if (rig[at + 4] != 0.0) {
				rows += rig[at + 4] * jointAt(copy.posture + copy.targetCount + 3 * uint(rig[at]));
			}
		}
		mat4x3 m = transpose(rows);
		mat3 cofactor = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
		float side = dot(m[0], cofactor[0]) < 0.0 ? -1.0 : 1.0;
		shape = mat3(m * vec4(shape[0], 1.0), side * cofactor * shape[1], m * vec4(shape[2], 0.0));
	}
	vec3 normal = unit(shape[1]), tangent = unit(shape[2]);
	v += copy.firstVertex;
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
