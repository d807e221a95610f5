// Averages occlusion over exactly four pixels of a surface, along one axis, which cancels the pattern of horizons.glsl.

#pragma stage compute
layout(local_size_x = 8, local_size_y = 8) in;

layout(std430) readonly buffer Blur { int right, down; };
uniform sampler2D source;
layout(rgba16f) writeonly uniform image2D result;

void main() {
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy), size = textureSize(source, 0);
	if (any(greaterThanEqual(pixel, size))) {
		return;
	}
	vec4 center = texelFetch(source, pixel, 0);
	float total = center.x, count = 1.0;
	// Pixels that are four apart search alike, so where a surface ends on one side, the other side makes up for it.
	for (int i = 1; i < 4; i++) {
		vec2 sum = vec2(0.0);
		for (int offset = i - 4; offset <= i; offset += 4) {
			ivec2 at = pixel + offset * ivec2(right, down);
			vec4 tap = texelFetch(source, clamp(at, ivec2(0), size - 1), 0);
			float gap = abs(tap.y - center.y + tap.z - center.z) / (center.w * float(abs(offset) + 1));
			float weight = all(lessThan(uvec2(at), uvec2(size))) ? clamp(2.0 - gap, 0.0, 1.0) * float(4 - abs(offset)) : 0.0;
			sum += vec2(tap.x, 1.0) * weight;
		}
		total += sum.x / max(sum.y, 1.0);
		count += min(sum.y, 1.0);
	}
	imageStore(result, pixel, vec4(total / count, center.yzw));
}
