// A planar reflection. The engine draws a picture for each camera that sees the mirror, lined up with that camera's own.

#pragma stage vertex
#include "ingot/vertex.glsl"

out vec3 position;
out vec2 place; // in the rectangle, from -1 to 1
out vec2 gap;   // how much of that looks into the millimetre which a reflection cuts off

void main() {
	const vec2 corners[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
	place = corners[gl_VertexIndex];
	vec3 world = ingotWorldPosition(vec3(place, 0)), middle = ingotWorldPosition(vec3(0));
	vec3 x = ingotWorldPosition(vec3(1, 0, 0)) - middle, y = ingotWorldPosition(vec3(0, 1, 0)) - middle, toEye = ingotToEye(world);
	gap = 1e-3 * vec2(dot(toEye, x) / dot(x, x), dot(toEye, y) / dot(y, y)) / max(dot(toEye, normalize(cross(x, y))), 1e-6);
	position = world;
	ingotEmit(world);
}

#pragma stage fragment
#include "ingot/fragment.glsl"
#include "ingot/fog_.glsl"

const int viewers = 4;

// What tells one camera from another. One that has no picture is all zero.
uniform Viewers {
	vec4 eyes[viewers]; // position, and half the view's height 1 m ahead
	vec4 axes[viewers]; // backwards, and width over height
};
uniform sampler2D pictures[viewers];

in vec3 position;
in vec2 place;
in vec2 gap;

// Beyond the rectangle, a picture lacks the floor or the wall that the mirror meets. So this keeps
// a filter's reach inside the edges. The slopes are those of place.x and place.y on the screen.
vec2 inside(vec2 texels, mat2 slopes) {
	vec2 uv = ingotScreenUV(), reach = 1.5 * max(ingotResolution() / texels, 1.0);
	for (int axis = 0; axis < 2; axis++) {
		vec2 slope = slopes[axis];
		float limit = max(1.0 - dot(abs(slope), reach) - min(abs(gap[axis]), 0.05), 0.0);
		uv += slope * (clamp(place[axis], -limit, limit) - place[axis]) / max(dot(slope, slope), 1e-20) / ingotResolution();
	}
	return uv;
}

float mismatch(int i) {
	mat4 camera = ingotInverseViewMatrix(), lens = ingotProjectionMatrix();
	return distance(camera[3].xyz, eyes[i].xyz) / (1.0 + 1e-4 * length(eyes[i].xyz)) + distance(camera[2].xyz, axes[i].xyz) +
		abs(eyes[i].w * abs(lens[1][1]) - 1.0) + abs(axes[i].w * abs(lens[0][0] / lens[1][1]) - 1.0);
}

// A macro, since not every device can index samplers by a variable.
#define CONSIDER(i) if (mismatch(i) < least) { least = mismatch(i); light = textureLod(pictures[i], inside(vec2(textureSize(pictures[i], 0)), slopes), 0.0).rgb; }

void main() {
	vec3 light = vec3(0.05); // seen in another mirror, it is dark glass
	float least = 0.1;
	mat2 slopes = transpose(mat2(dFdx(place), dFdy(place)));
	CONSIDER(0) CONSIDER(1) CONSIDER(2) CONSIDER(3)
	light *= ingotTint().rgb;
	ingotOutput(ingotHasAir_ ? ingotFog(light, position) : light); // plain fog is in the picture already
}
