// Finds how much of the sky each pixel sees, by the horizon search of Jimenez and others' ground-truth ambient occlusion (GTAO).
// Each pixel of a 4 x 4 tile searches in directions of its own, and blur.glsl averages them.

#pragma stage compute
layout(local_size_x = 8, local_size_y = 8) in;

layout(std430) readonly buffer Search {
	mat4 inverseProjection;
	float radius;
	float strength;
	bool orthographic;
};
uniform sampler2D depths;
layout(rgba16f) writeonly uniform image2D result; // as ingot/occlusion_.glsl reads it

const float pi = 3.14159265;
const int slices = 2, steps = 6;

ivec2 size;
mat4 toView;

bool inside(ivec2 pixel) { return all(lessThan(uvec2(pixel), uvec2(size))); }

float depthAt(ivec2 pixel) { return inside(pixel) ? texelFetch(depths, pixel, 0).r : 0.0; }

vec3 inView(ivec2 pixel, float depth) {
	vec4 p = toView * vec4((vec2(pixel) + 0.5) * (2.0 / vec2(size)) - 1.0, depth, 1.0);
	return p.xyz / max(p.w, 1e-9);
}

// A plane's depth is linear on the screen, so the surface goes on to the side where two neighbours line up with the pixel.
float slope(ivec2 pixel, float depth, ivec2 axis) {
	float ahead = depthAt(pixel + axis), behind = depthAt(pixel - axis);
	float bendAhead = abs(2.0 * ahead - depthAt(pixel + 2 * axis) - depth), bendBehind = abs(2.0 * behind - depthAt(pixel - 2 * axis) - depth);
	// Where neither does, the surface is a sliver, and is taken to face the camera.
	float change = bendAhead < bendBehind ? ahead - depth : depth - behind;
	return min(bendAhead, bendBehind) > 0.9 * abs(change) ? 0.0 : change;
}

// The cosine-weighted integral from the line of sight to a horizon, with both angles from that line.
float arc(float horizon, float normal) { return cos(normal) + 2.0 * horizon * sin(normal) - cos(2.0 * horizon - normal); }

// The order of a pixel in Bayer's 4 x 4 matrix.
int bayer(ivec2 p) { return ((p.x ^ p.y) & 1) << 3 | (p.y & 1) << 2 | ((p.x ^ p.y) & 2) | (p.y & 2) >> 1; }

void main() {
	size = textureSize(depths, 0);
	toView = inverseProjection;
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (!inside(pixel)) {
		return;
	}
	float depth = depthAt(pixel), range = radius;
	vec3 center = inView(pixel, depth);
	if (depth == 0.0 || center.z < -6e4) {
		imageStore(result, pixel, vec4(1.0, -6e4, 0.0, 1.0));
		return;
	}
	vec3 right = inView(pixel + ivec2(1, 0), depth + slope(pixel, depth, ivec2(1, 0))) - center;
	vec3 down = inView(pixel + ivec2(0, 1), depth + slope(pixel, depth, ivec2(0, 1))) - center;
	vec3 normal = normalize(cross(down, right)), toEye = orthographic ? vec3(0.0, 0.0, 1.0) : normalize(-center);
	float metres = 2.0 * toView[0][0] / float(size.x) * (orthographic ? 1.0 : -center.z); // in a pixel
	float reach = min(range / metres, 0.3 * float(size.y));
	range = reach * metres;

	// The slices are spread evenly round the line of sight, which off the middle of the picture is not evenly on the screen.
	vec3 first = normalize(vec3(toEye.z, 0.0, -toEye.x)), second = cross(toEye, first);
	int order = bayer(pixel);
	float seen = 0.0, whole = 0.0;
	for (int slice = 0; slice < slices; slice++) {
		float turn = (float(slice) + (float(order) + 0.5) / 16.0) * pi / float(slices);
		vec3 across = first * cos(turn) + second * sin(turn);
		vec2 onScreen = normalize(across.xy - toEye.xy * across.z / toEye.z) * vec2(1.0, -1.0);
		vec2 projected = vec2(dot(normal, across), max(dot(normal, toEye), 1e-4));
		float tilt = atan(projected.x, projected.y), jitter = (float((order * 7 + slice * 8) & 15) + 0.5) / 16.0;
		for (float side = -1.0; side <= 1.0; side += 2.0) {
			float lowest = -side * sin(tilt), highest = lowest; // cosines
			for (int i = 0; i < steps; i++) {
				float along = (float(i) + jitter) / float(steps);
				ivec2 at = pixel + ivec2(round(side * onScreen * (1.0 + along * along * reach)));
				float there = depthAt(at);
				vec3 ray = inView(at, there) - center;
				float span = max(length(ray), 1e-9);
				// What lies in the surface's own plane hides nothing, though rounding has moved it out of the slice.
				float weight = smoothstep(0.04, 0.12, dot(ray, normal) / span) * clamp(2.0 - 2.0 * span / range, 0.0, 1.0);
				highest = max(highest, mix(lowest, dot(ray, toEye) / span, there > 0.0 ? weight : 0.0));
			}
			float open = arc(tilt + side * 0.5 * pi, tilt);
			seen += length(projected) * (highest > lowest ? arc(side * acos(min(highest, 1.0)), tilt) : open);
			whole += length(projected) * open;
		}
	}
	float coarse = unpackHalf2x16(packHalf2x16(vec2(-center.z))).x;
	float tolerance = clamp(abs(right.z) + abs(down.z) + 2.0 * metres, 1e-4, 6e4);
	imageStore(result, pixel, vec4(1.0 - strength * clamp(1.0 - seen / whole, 0.0, 1.0), coarse, -center.z - coarse, tolerance));
}
