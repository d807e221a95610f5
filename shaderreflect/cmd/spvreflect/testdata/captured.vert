#version 460
layout(location = 0) in dvec3 position;
layout(location = 2) in mat4x3 model;
layout(location = 0, xfb_buffer = 0, xfb_offset = 16) out vec4 world;

void main() { gl_Position = world = vec4(position, model[0].x); }
