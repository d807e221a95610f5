// Private: importance sampling of the GGX lobe, as seen along the normal, which is +Z.

// Returns the direction of one of several samples, and in w its share of the sphere, in steradians.
vec4 ingotLobeSample_(uint i, uint samples, float roughness) {
	float a2 = pow(roughness, 4.0);
	// Only that share of half vectors which reflect above the horizon is drawn from.
	float u = (float(i) + 0.5) / float(samples) / (1.0 + a2), turn = float(i) * 2.39996323;
	float nh2 = (1.0 - u) / (1.0 + (a2 - 1.0) * u), nl = 2.0 * nh2 - 1.0, lobe = 1.0 + nh2 * (a2 - 1.0);
	return vec4(vec2(cos(turn), sin(turn)) * sqrt(max(1.0 - nl * nl, 0.0)), nl, 4.0 * 3.14159265 * lobe * lobe / (a2 * (1.0 + a2) * float(samples)));
}
