// Frustum culling as a stream compaction, in three steps: TEST marks the members in view,
// SUM counts those before each chunk, and PACK lists them. An atomic counter would do
// it in one, but in another order each frame, which makes coplanar surfaces flicker.

#pragma stage compute
#include "group.glsl"

// A chunk is one page of groupSize members. Those of a draw are consecutive.
struct Chunk {
	uint page;
	uint draw;
};

struct Member {
	uint row; // with flags
	uint mask;
};

// One level of detail of a mesh. A page has a chunk for each.
struct Draw {
	vec3 center;
	uint indexCount;
	vec3 extent;
	uint firstChunk;
	uint firstIndex;
	int vertexOffset;
	float stray, coarser; // how far this level of detail strays from the finest, and the next, or 0 for none
};

struct Tally {
	uint inView[groupSize / 32];
	uint count;
	uint before;
};

struct Command {
	uint indexCount;
	uint instanceCount;
	uint firstIndex;
	int vertexOffset;
	uint firstInstance;
};

// Not a uniform block, for the reason in deform.glsl.
layout(std430) readonly buffer Eye {
	vec4 planes[6];
	vec3 camera;
	float constant, perMetre; // a surface may stray by so many metres, and so many more for each from the camera
	uint skipped;             // members with any of these flags are left out
	uint mask;
	uint rowMask;
	vec3 lamp;
	bool hasLamp;
};

layout(std430) readonly buffer Transforms { mat3x4 transforms[]; };
layout(std430) readonly buffer Members { Member members[]; };
layout(std430) readonly buffer Chunks { Chunk chunks[]; };
layout(std430) readonly buffer Draws { Draw draws[]; };
layout(std430) buffer Tallies { Tally tallies[]; };
layout(std430) writeonly buffer Visible { uint visible[]; };
layout(std430) writeonly buffer Commands { Command commands[]; };

#if defined(TEST)

shared uint inView[groupSize / 32];

bool overlaps(mat3x4 transform, Draw draw) {
	bool inside = true;
	for (int i = 0; i < 6; i++) {
		vec4 local = transform * planes[i].xyz; // the plane in the mesh's space
		inside = inside && dot(local.xyz, draw.center) + dot(abs(local.xyz), draw.extent) + local.w + planes[i].w >= 0.0;
	}
	return inside;
}

// A torch or a lantern would hide most of its own light. It is told by being slender, and round the lamp or just beside it.
bool holdsLamp(mat3x4 transform, Draw draw) {
	const float longest = 1.25, widest = 0.7, beside = 0.15; // metres
	mat3 axes = transpose(mat3(transform));
	vec3 scale = max(vec3(length(axes[0]), length(axes[1]), length(axes[2])), 1e-15), size = 2.0 * scale * draw.extent;
	vec3 away = abs((lamp - vec4(draw.center, 1.0) * transform) * axes) / scale - 0.5 * size;
	float middle = max(min(size.x, size.y), min(max(size.x, size.y), size.z));
	return all(lessThan(size, vec3(longest))) && middle < widest && all(lessThan(away, vec3(beside)));
}

// Exactly one of a mesh's levels suits an instance.
bool suits(mat3x4 transform, Draw draw) {
	mat3 axes = transpose(mat3(transform));
	float scale = sqrt(max(max(dot(axes[0], axes[0]), dot(axes[1], axes[1])), max(dot(axes[2], axes[2]), 1e-30)));
	float away = max(distance(vec4(draw.center, 1.0) * transform, camera) - scale * length(draw.extent), 0.0);
	float tolerance = (constant + perMetre * away) / scale;
	return (draw.stray == 0.0 || draw.stray <= tolerance) && (draw.coarser == 0.0 || !(draw.coarser <= tolerance));
}

void main() {
	uint c = groupIndex(), lane = gl_LocalInvocationIndex;
	bool real = c < uint(chunks.length());
	if (lane < uint(inView.length())) {
		inView[lane] = 0;
	}
	barrier();
	if (real) {
		Member member = members[chunks[c].page * groupSize + lane];
		if ((member.row & skipped) == 0 && (member.mask & mask) != 0) {
			mat3x4 transform = transforms[member.row & rowMask];
			Draw draw = draws[chunks[c].draw];
			if (overlaps(transform, draw) && suits(transform, draw) && !(hasLamp && holdsLamp(transform, draw))) {
				atomicOr(inView[lane / 32], 1u << (lane % 32));
			}
		}
	}
	barrier();
	if (real && lane == 0) {
		uint count = 0;
		for (int i = 0; i < inView.length(); i++) {
			tallies[c].inView[i] = inView[i];
			count += bitCount(inView[i]);
		}
		tallies[c].count = count;
	}
}

#elif defined(SUM)

shared uint totals[groupSize];

// One group, in which each lane takes a run of chunks.
void main() {
	uint n = chunks.length(), lane = gl_LocalInvocationIndex;
	uint run = (n + groupSize - 1) / groupSize;
	uint first = min(lane * run, n), end = min(first + run, n);
	uint sum = 0;
	for (uint c = first; c < end; c++) {
		sum += tallies[c].count;
	}
	totals[lane] = sum;
	barrier();
	sum = 0;
	for (uint i = 0; i < lane; i++) {
		sum += totals[i];
	}
	for (uint c = first; c < end; c++) {
		tallies[c].before = sum;
		sum += tallies[c].count;
	}
}

#else

void main() {
	uint c = groupIndex(), lane = gl_LocalInvocationIndex, n = chunks.length();
	if (c >= n) {
		return;
	}
	uint word = tallies[c].inView[lane / 32], bit = 1u << (lane % 32);
	if ((word & bit) != 0) {
		uint rank = bitCount(word & (bit - 1));
		for (uint i = 0; i < lane / 32; i++) {
			rank += bitCount(tallies[c].inView[i]);
		}
		visible[tallies[c].before + rank] = members[chunks[c].page * groupSize + lane].row & rowMask;
	}
	uint d = chunks[c].draw;
	if (lane == 0 && (c + 1 == n || chunks[c + 1].draw != d)) {
		uint first = tallies[draws[d].firstChunk].before;
		commands[d] = Command(draws[d].indexCount, tallies[c].before + tallies[c].count - first, draws[d].firstIndex, draws[d].vertexOffset, first);
	}
}

#endif
