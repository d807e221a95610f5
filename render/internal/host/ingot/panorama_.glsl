// Private: equirectangular images, with +X in the middle and +Y at the top.

vec2 ingotPanorama_(vec3 d) {
	return vec2(0.5 + atan(d.z, d.x == 0.0 ? 1e-20 : d.x) / 6.2831853, acos(clamp(d.y, -1.0, 1.0)) / 3.14159265);
}
