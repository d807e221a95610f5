// Gives back to the light after full-screen passes what resolve.glsl took from it before them, as far as they have kept the pixel.

#pragma stage compute
layout(local_size_x = 8, local_size_y = 8) in;

uniform sampler2D before;
uniform sampler2D after;
layout(rgba16f) uniform image2D light; // the plain average, and then the result

void main() {
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(pixel, imageSize(light)))) {
		return;
	}
	vec3 was = texelFetch(before, pixel, 0).rgb, now = texelFetch(after, pixel, 0).rgb;
	vec3 taken = min(imageLoad(light, pixel).rgb, 6e4) - min(was, 6e4);
	imageStore(light, pixel, vec4(clamp(now + taken * min(now / max(was, 1e-6), 1.0), 0.0, 6e4), 1.0));
}
