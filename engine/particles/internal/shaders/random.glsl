// Random numbers, from a hash of a seed.

const float tau = 6.28318531;

// An xorshift-multiply hash, whose multipliers are the fractions of the golden ratio and the root of 3.
uint hash(uint x) {
	x = (x ^ x >> 16) * 0x9e3779b9u;
	x = (x ^ x >> 15) * 0xbb67ae85u;
	return x ^ x >> 16;
}

// From 0 up to 1.
float random(inout uint state) {
	state = hash(state + 0x6a09e667u);
	return float(state >> 8) / 16777216.0;
}

// Even over the cap of the unit sphere that is within an angle of +Y.
vec3 randomDirection(inout uint state, float angle) {
	float halfSine = sin(angle / 2.0), drop = 2.0 * halfSine * halfSine * random(state), turn = tau * random(state);
	float radius = sqrt(max(drop * (2.0 - drop), 0.0));
	return vec3(radius * cos(turn), 1.0 - drop, radius * sin(turn));
}
