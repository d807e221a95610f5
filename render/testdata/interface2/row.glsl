// Instances in a row, half a unit apart.

#pragma stage vertex
#include "ingot/vertex.glsl"

in vec3 position;

void main() { ingotEmit(ingotWorldPosition(0.5 * (position + vec3(gl_InstanceIndex, 0, 0)))); }

#pragma stage fragment
#include "ingot/fragment.glsl"

void main() { ingotOutput(ingotTint()); }
