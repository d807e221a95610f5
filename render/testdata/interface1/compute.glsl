// Scales each number, and adds the time.

#pragma stage compute
#include "ingot/frame.glsl"

#ifdef STAGE_COMPUTE
layout(local_size_x = 4) in;
#endif

layout(std430) buffer Numbers { float numbers[]; };
uniform Step {
	float gain; // @default(3)
};

void main() { numbers[gl_GlobalInvocationID.x] = gain * numbers[gl_GlobalInvocationID.x] + ingotTime(); }
