// Private: the tone maps. A curve is a ToneMap.

const float ingotFresnel_ = 0.04, ingotKnee_ = 0.8 - ingotFresnel_, ingotDesaturation_ = 0.15;

// The equations of Khronos PBR Neutral.
vec3 ingotCompress_(vec3 c) {
	float low = min(min(c.r, c.g), min(c.b, 2.0 * ingotFresnel_));
	c -= low - low * low / (4.0 * ingotFresnel_);
	float high = max(max(c.r, c.g), max(c.b, ingotKnee_));
	float limited = 1.0 - (1.0 - ingotKnee_) * (1.0 - ingotKnee_) / (high + 1.0 - 2.0 * ingotKnee_);
	return mix(vec3(limited), c * (limited / high), 1.0 / (ingotDesaturation_ * (high - limited) + 1.0));
}

vec3 ingotFilm_(vec3 c) { return c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14); }

vec3 ingotToneMap_(vec3 c, uint curve) { return curve == 0 ? ingotCompress_(c) : curve == 2 ? ingotFilm_(c * 0.6) : c; }

vec3 ingotExpand_(vec3 c) {
	float limited = clamp(max(max(c.r, c.g), c.b), ingotKnee_, 0.9999);
	float high = (1.0 - ingotKnee_) * (1.0 - ingotKnee_) / (1.0 - limited) - 1.0 + 2.0 * ingotKnee_;
	c = max(limited + (c - limited) * (ingotDesaturation_ * (high - limited) + 1.0), 0.0) * (high / limited);
	float low = min(min(c.r, c.g), min(c.b, ingotFresnel_));
	return c + sqrt(4.0 * ingotFresnel_ * low) - low;
}

vec3 ingotUnfilm_(vec3 c) {
	vec3 a = 2.51 - 2.43 * c, b = 0.03 - 0.59 * c;
	return (sqrt(b * b + 0.56 * a * c) - b) / (2.0 * a);
}

// The light that a curve shows as a colour from 0 to 1.
vec3 ingotInverseToneMap_(vec3 c, uint curve) { return curve == 0 ? ingotExpand_(c) : curve == 2 ? ingotUnfilm_(c) / 0.6 : c; }
