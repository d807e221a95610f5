// Four bands, each of which is a point or a number that the camera's matrices give.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

void main() {
	vec3 here = ingotStandardSurface().position;
	vec4 inView = ingotViewMatrix() * vec4(here, 1), clip = ingotProjectionMatrix() * inView;
	vec4 back = ingotInverseProjectionMatrix() * clip;
	vec3 bands[] = {
		vec3(clip.xy / clip.w * 0.5 + 0.5, 0),
		vec3(ingotScreenUV(), 0),
		vec3(ingotViewDepth(here), -back.z / back.w, 0) / 4,
		ingotInverseViewMatrix()[3].xyz / 4,
	};
	ingotOutput(bands[int(ingotUV().x * 4)]);
}
