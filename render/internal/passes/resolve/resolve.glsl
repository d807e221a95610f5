// Replaces the average of a pixel's samples, where one is over twice as bright as a display, with the light that looks like their average.

#pragma stage compute
#include "ingot/tone_.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(std430) readonly buffer Resolve {
	float exposure;
	uint curve;
	int count; // of samples
};
uniform sampler2DMS ingotSamples_;
layout(rgba16f) uniform image2D light;

float peak(vec3 c) { return max(max(c.r, c.g), c.b); }

void main() {
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(pixel, imageSize(light)))) {
		return;
	}
	vec4 average = imageLoad(light, pixel);
	// Most pixels are too dim to hold such a sample, or lie within one triangle.
	if (!(peak(average.rgb) * exposure * float(count) > 2.0) || texelFetch(ingotSamples_, pixel, 0).rgb == average.rgb) {
		return;
	}
	vec3 shown = vec3(0.0);
	float brightest = 0.0;
	for (int i = 0; i < count; i++) {
		vec3 c = clamp(texelFetch(ingotSamples_, pixel, i).rgb, 0.0, 6e4) * exposure;
		brightest = max(brightest, peak(c));
		shown += min(ingotToneMap_(c, curve), 1.0);
	}
	if (brightest > 2.0) {
		vec3 alike = min(ingotInverseToneMap_(shown / float(count), curve) / exposure, 6e4);
		imageStore(light, pixel, vec4(mix(min(average.rgb, 6e4), alike, smoothstep(2.0, 3.0, brightest)), average.a));
	}
}
