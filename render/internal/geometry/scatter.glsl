// Applies a frame's changes to one of the instance buffers.

#pragma stage compute
#include "group.glsl"

struct Change {
	uint row;
	uint isPose; // the values are a position, a quaternion and a scale; if it is just 1, a scale of zero means none
	float values[12];
};

layout(std430) readonly buffer Changes { Change changes[]; };
layout(std430) writeonly buffer Rows { mat3x4 rows[]; };

mat3x4 compose(vec3 position, vec4 q, vec3 scale, bool literal) {
	scale = literal && scale == vec3(0.0) ? vec3(1.0) : scale;
	vec3 d = q.xyz * (2.0 / max(dot(q, q), 1e-30));
	return mat3x4(
		vec3(1.0 - d.y * q.y - d.z * q.z, d.x * q.y - d.z * q.w, d.x * q.z + d.y * q.w) * scale, position.x,
		vec3(d.x * q.y + d.z * q.w, 1.0 - d.x * q.x - d.z * q.z, d.y * q.z - d.x * q.w) * scale, position.y,
		vec3(d.x * q.z - d.y * q.w, d.y * q.z + d.x * q.w, 1.0 - d.x * q.x - d.y * q.y) * scale, position.z);
}

void main() {
	uint i = groupIndex() * groupSize + gl_LocalInvocationIndex;
	if (i >= uint(changes.length())) {
		return;
	}
	Change c = changes[i];
	mat3x4 m;
	for (int j = 0; j < 3; j++) {
		m[j] = vec4(c.values[4 * j], c.values[4 * j + 1], c.values[4 * j + 2], c.values[4 * j + 3]);
	}
	rows[c.row] = c.isPose != 0 ? compose(m[0].xyz, vec4(m[0].w, m[1].xyz), vec3(m[1].w, m[2].xy), c.isPose == 1) : m;
}
