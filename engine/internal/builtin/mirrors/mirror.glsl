// A planar reflection. The engine draws a picture for each camera that sees the mirror, lined up with that camera's own.

#pragma stage vertex
#include "ingot/vertex.glsl"

void main() {
	const vec2 corners[6] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
	ingotEmit(ingotWorldPosition(vec3(corners[gl_VertexIndex], 0)));
}

#pragma stage fragment
#include "ingot/fragment.glsl"

const int viewers = 4;

// What tells one camera from another. One that has no picture is all zero.
uniform Viewers {
	vec4 eyes[viewers]; // position, and half the view's height 1 m ahead
	vec4 axes[viewers]; // backwards, and width over height
};
uniform sampler2D pictures[viewers];

float mismatch(int i) {
	mat4 camera = ingotInverseViewMatrix(), lens = ingotProjectionMatrix();
	return distance(camera[3].xyz, eyes[i].xyz) / (1.0 + 1e-4 * length(eyes[i].xyz)) + distance(camera[2].xyz, axes[i].xyz) +
		abs(eyes[i].w * abs(lens[1][1]) - 1.0) + abs(axes[i].w * abs(lens[0][0] / lens[1][1]) - 1.0);
}

// A macro, since not every device can index samplers by a variable.
#define CONSIDER(i) if (mismatch(i) < least) { least = mismatch(i); light = textureLod(pictures[i], ingotScreenUV(), 0.0).rgb; }

void main() {
	vec3 light = vec3(0.05); // seen in another mirror, it is dark glass
	float least = 0.1;
	CONSIDER(0) CONSIDER(1) CONSIDER(2) CONSIDER(3)
	ingotOutput(light * ingotTint().rgb);
}
