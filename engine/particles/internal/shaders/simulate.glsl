// Moves the particles of every emitter, and makes the new ones. An invocation has one particle.

#pragma stage compute
#include "particles.glsl"

layout(local_size_x = 128) in;

// Particles that were born at even intervals, as their emitter went from one pose to another.
struct Batch {
	vec4 fromRotation, toRotation;
	vec3 fromPosition;
	float age; // of the first
	vec3 toPosition;
	float interval;
	vec3 fromScale;
	uint first; // among its emitter's
	vec3 toScale;
	uint count;
	vec2 lifetime;
};

layout(std430) readonly buffer Batches { Batch batches[]; };
layout(std430) readonly buffer Source { Particle source[]; }; // the pool, or the one that it has just replaced
layout(std430) writeonly buffer Particles { Particle particles[]; };
uniform Totals { uint emitterCount, particleCount; };

const uint cone = 0, point = 1, sphere = 2, box = 3, disc = 4, ring = 5;

uint findEmitter(uint invocation) {
	uint low = 0;
	for (uint high = emitterCount; high - low > 1;) {
		uint middle = (low + high) / 2;
		if (emitters[middle].firstInvocation <= invocation) {
			low = middle;
		} else {
			high = middle;
		}
	}
	return low;
}

uint findBatch(Span span, uint index) {
	uint low = span.first;
	for (uint high = low + span.count; high - low > 1;) {
		uint middle = (low + high) / 2;
		if (batches[middle].first <= index) {
			low = middle;
		} else {
			high = middle;
		}
	}
	return low;
}

void sampleShape(Emitter e, inout uint state, out vec3 position, out vec3 direction) {
	bool planar = (e.flags & flat2D) != 0;
	float turn = tau * random(state), share = random(state);
	vec3 circle = planar ? vec3(cos(turn), sin(turn), 0.0) : vec3(cos(turn), 0.0, sin(turn));
	position = vec3(0.0);
	direction = vec3(0.0, 1.0, 0.0);
	if (e.shape == point || e.shape == sphere) {
		direction = planar ? circle : randomDirection(state, tau / 2.0);
		position = direction * pow(max(share, 1e-12), planar ? 1.0 / 2.0 : 1.0 / 3.0);
	} else if (e.shape == box) {
		position = 2.0 * vec3(share, random(state), random(state)) - 1.0;
	} else if (e.shape == disc) {
		position = circle * sqrt(share);
	} else if (e.shape == ring) {
		position = direction = circle;
	}
	position *= e.extent;
	if (planar) {
		float stray = e.spread * (2.0 * random(state) - 1.0);
		direction.xy = cos(stray) * direction.xy + sin(stray) * vec2(-direction.y, direction.x);
		direction.y *= (e.flags & yDown) != 0 ? -1.0 : 1.0;
	} else {
		direction = turnUpTo(direction, randomDirection(state, e.spread));
	}
}

float within(vec2 range, inout uint state) { return range.x + (range.y - range.x) * random(state); }

// Returns a particle as it was at birth, and how long ago that was.
Particle spawn(Emitter e, uint index, out float age) {
	Batch b = batches[findBatch(e.batches, index)];
	float nth = float(index - b.first), along = nth / float(max(b.count - 1, 1));
	age = max(b.age - nth * b.interval, 0.0);
	vec4 rotation = normalize(mix(b.fromRotation, b.toRotation, along));
	vec3 scale = mix(b.fromScale, b.toScale, along), position, direction;
	uint state = hash(e.seed) + e.serial + index;
	sampleShape(e, state, position, direction);

	Particle p;
	p.position = b.fromPosition + (b.toPosition - b.fromPosition) * along + rotate(rotation, scale * position);
	p.velocity = rotate(rotation, scale * direction) * within(e.speed, state);
	p.age = 0.0;
	p.lifetime = within(b.lifetime, state);
	p.size = within(e.size, state) * max(max(abs(scale.x), abs(scale.y)), abs(scale.z));
	p.angle = within(e.angle, state);
	p.spin = within(e.spin, state);
	p.seed = state;
	return p;
}

// Curl noise (Bridson, Hourihan and Nordenstam), of a potential that is a sum of plane waves, after Kraichnan. The curl
// of each is at right angles to its travel, so the flow has no divergence. Speeds are about 1, and never above 2.
// It repeats after 20 pi seconds.
vec3 curlNoise(vec3 at, float time) {
	const vec3 waves[8] = {
		{2.3, 0.9, -0.7}, {-0.8, 2.6, 1.3}, {1.1, -1.2, 2.7}, {-2.5, -1.9, -1.4},
		{3.9, -2.8, 0.6}, {0.7, 4.3, -3.4}, {-4.4, 1.2, 4.1}, {3.1, 5.3, 4.6},
	};
	vec3 sum = vec3(0.0);
	for (int i = 0; i < 8; i++) {
		vec3 sway = normalize(cross(waves[i], waves[(i + 3) % 8]));
		sum += sway * (i < 4 ? 0.62 : 0.34) * cos(dot(waves[i], at) + (0.7 + 0.3 * float(i)) * time + 2.4 * float(i * i));
	}
	return sum * (2.0 / max(length(sum), 2.0));
}

// Solves dv/dt = gravity - drag v exactly, and returns how far the particle goes.
vec3 fly(inout vec3 velocity, vec3 gravity, float drag, float seconds) {
	float x = drag * seconds;
	float second = x < 0.2 ? 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x / 120.0)) : (exp(-x) - 1.0 + x) / (x * x);
	float first = x < 0.2 ? 1.0 - x * second : (1.0 - exp(-x)) / x;
	vec3 travel = seconds * (first * velocity + second * seconds * gravity);
	velocity += first * (seconds * gravity - x * velocity);
	return travel;
}

// Only turbulence and a curve of speed need short steps.
void advance(Emitter e, inout Particle p, float seconds) {
	float end = p.age + seconds;
	if (end < p.lifetime && seconds > 0.0) {
		int steps = e.turbulence > 0.0 || e.speedKeys.count > 1 ? int(clamp(ceil(seconds * 30.0), 1.0, 64.0)) : 1;
		float dt = seconds / float(steps);
		for (int i = 0; i < steps; i++) {
			float middle = p.age + (float(i) + 0.5) * dt;
			vec3 travel = fly(p.velocity, e.gravity, e.drag, dt);
			if (e.turbulence > 0.0) {
				travel += e.turbulence * dt * curlNoise(p.position / e.turbulenceSize, e.time - (end - middle));
			}
			p.position += travel * curve(e.speedKeys, middle / p.lifetime).x;
		}
	}
	p.age = end;
	if ((e.flags & flat2D) != 0) {
		p.position.z = p.velocity.z = 0.0;
	}
}

void main() {
	if (gl_GlobalInvocationID.x >= particleCount) {
		return;
	}
	Emitter e = emitters[findEmitter(gl_GlobalInvocationID.x)];
	uint index = gl_GlobalInvocationID.x - e.firstInvocation;
	float seconds = e.elapsed;
	Particle p;
	if (index < e.kept) {
		p = source[slot(e.source, index)];
	} else {
		p = spawn(e, index, seconds);
	}
	advance(e, p, seconds);
	particles[slot(e.ring, index)] = p;
}
