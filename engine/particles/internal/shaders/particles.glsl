// What every particle shader shares. Package device has these structs in Go.

#include "flags.glsl"
#include "random.glsl"

// In the emitter's space if that is local, and otherwise the world's.
struct Particle {
	vec3 position;
	float age;
	vec3 velocity;
	float lifetime;
	float size, angle, spin;
	uint seed;
};

// A run of the pool, in which the oldest particle is at start and the rest follow it round.
struct Ring { uint base, capacity, start; };

// A run of another array.
struct Span { uint first, count; };

struct Emitter {
	mat4 toWorld;
	vec4 color;
	vec3 gravity;
	float drag;
	vec3 extent; // half the size of its shape
	float spread;
	vec2 speed, size, spin, angle; // the least and the most
	Span colorKeys, sizeKeys, speedKeys;
	float turbulence, turbulenceSize;
	float stretch, softness, noise, scale;
	uint columns, rows, cells;
	float cellRate;
	uint shape, flags, seed;

	uint firstInvocation;
	uint count;  // from the oldest that may be alive to the newest
	uint kept;   // how many of those are in source; the rest are born of batches
	uint serial; // of the oldest, among all that it has emitted
	uint order;  // where its ranks start, if it is sorted
	float time, elapsed;
	Span batches;
	Ring ring, source;
};

struct Key { vec4 value; float at; };

layout(std430) readonly buffer Emitters { Emitter emitters[]; };
layout(std430) readonly buffer Keys { Key keys[]; };

uint slot(Ring ring, uint index) {
	uint at = ring.start + index;
	return ring.base + (at < ring.capacity ? at : at - ring.capacity);
}

// A curve is straight between its keys and level beyond them. With none it is 1.
vec4 curve(Span span, float at) {
	if (span.count == 0) {
		return vec4(1.0);
	}
	Key before = keys[span.first];
	for (uint i = 1; i < span.count && at >= before.at; i++) {
		Key after = keys[span.first + i];
		if (at < after.at) {
			return mix(before.value, after.value, (at - before.at) / (after.at - before.at));
		}
		before = after;
	}
	return before.value;
}

vec3 rotate(vec4 quaternion, vec3 v) { return v + 2.0 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v); }

// Turns v as +Y turns, by the shortest way, to a unit vector.
vec3 turnUpTo(vec3 direction, vec3 v) {
	if (direction.y < -0.9999) {
		return vec3(v.x, -v.yz);
	}
	return rotate(normalize(vec4(direction.z, 0.0, -direction.x, 1.0 + direction.y)), v);
}
