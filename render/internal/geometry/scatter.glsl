// Applies a frame's changes to one of the instance buffers.

#pragma stage compute
#include "group.glsl"

struct Head {
	uint row; // with isPose
	float last;
};

const uint isPose = 1u << 31, bodyWords = 11;

layout(std430) readonly buffer Heads { Head heads[]; };
// A row's values but for the last; or a position, a quaternion, a scale, and a word that is 0 if a scale of zero means none.
layout(std430) readonly buffer Bodies { uint words[]; };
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
	if (i >= uint(heads.length())) {
		return;
	}
	mat3x4 m;
	for (uint j = 0; j < bodyWords; j++) {
		m[j / 4][j % 4] = uintBitsToFloat(words[i * bodyWords + j]);
	}
	m[2].w = heads[i].last;
	if ((heads[i].row & isPose) != 0) {
		m = compose(m[0].xyz, vec4(m[0].w, m[1].xyz), vec3(m[1].w, m[2].xy), words[(i + 1) * bodyWords - 1] == 0);
	}
	rows[heads[i].row & ~isPose] = m;
}
