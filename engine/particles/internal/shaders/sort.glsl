// Batcher's bitonic sort of each emitter's particles, farthest first. A workgroup has one block of one emitter, along
// one axis. Each merge begins by comparing mirrored pairs, so that all comparisons go one way and no count needs padding.

#pragma stage compute
#include "particles.glsl"

const uint lanes = 128, blockSize = 1024;
layout(local_size_x = lanes) in;

struct Block { uint emitter, first; };

layout(std430) readonly buffer Blocks { Block blocks[]; };
layout(std430) readonly buffer Axes { vec4 axes[]; };
layout(std430) readonly buffer Particles { Particle particles[]; };
layout(std430) buffer Ranks { vec2 ranks[]; }; // a particle's nearness, and its index

// The first pass has a run of blockSize, and sorts each block. Later ones merge longer runs: by one stride that
// is a block or more, or else by all the strides within a block.
uniform Pass { uint run, stride; };

shared vec2 block[blockSize];

bool precedes(vec2 a, vec2 b) { return a.x < b.x || a.x == b.x && a.y < b.y; }

uvec2 pair(uint nth, uint merged, uint apart) {
	uint offset = nth & (apart - 1), high = 2 * (nth - offset) + apart + offset;
	return uvec2(2 * apart == merged ? high - 2 * offset - 1 : high - apart, high);
}

void mergeInBlock(uint count, uint merged) {
	for (uint apart = min(merged, blockSize) / 2; apart > 0; apart /= 2) {
		for (uint nth = gl_LocalInvocationID.x; 2 * nth < count; nth += lanes) {
			uvec2 at = pair(nth, merged, apart);
			if (at.y < count && precedes(block[at.y], block[at.x])) {
				vec2 low = block[at.x];
				block[at.x] = block[at.y];
				block[at.y] = low;
			}
		}
		barrier();
	}
}

void mergeAcrossBlocks(uint base, uint count, uint first) {
	for (uint nth = gl_LocalInvocationID.x; nth < blockSize / 2; nth += lanes) {
		uvec2 at = base + pair(first / 2 + nth, run, stride);
		if (at.y < base + count && precedes(ranks[at.y], ranks[at.x])) {
			vec2 low = ranks[at.x];
			ranks[at.x] = ranks[at.y];
			ranks[at.y] = low;
		}
	}
}

vec2 measure(Emitter e, uint index) {
	vec3 position = mat3(e.toWorld) * particles[slot(e.ring, index)].position;
	return vec2(-dot(position, axes[gl_WorkGroupID.y].xyz), index);
}

void main() {
	Emitter e = emitters[blocks[gl_WorkGroupID.x].emitter];
	uint first = blocks[gl_WorkGroupID.x].first, base = e.order + gl_WorkGroupID.y * e.count, count = min(e.count - first, blockSize);
	bool fresh = run == blockSize;
	if (!fresh && e.count <= run / 2) {
		return;
	}
	if (stride >= blockSize) {
		mergeAcrossBlocks(base, e.count, first);
		return;
	}
	for (uint i = gl_LocalInvocationID.x; i < count; i += lanes) {
		block[i] = fresh ? measure(e, first + i) : ranks[base + first + i];
	}
	barrier();
	for (uint merged = fresh ? 2 : run; merged <= run && (!fresh || merged / 2 < count); merged *= 2) {
		mergeInBlock(count, merged);
	}
	for (uint i = gl_LocalInvocationID.x; i < count; i += lanes) {
		ranks[base + first + i] = block[i];
	}
}
