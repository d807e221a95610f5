// Asks for some instances of a mesh's second triangle.

#pragma stage compute
#include "ingot/indirect.glsl"

layout(local_size_x = 1) in;
layout(std430) buffer Commands { IngotDrawCommand commands[]; };
uniform Wanted { uint count; };

void main() {
	IngotDrawCommand s = ingotDrawCommand(6, count);
	s.firstVertex = 3;
	s.vertices -= s.firstVertex;
	commands[0] = s;
	commands[0].instances = s.instances;
}
