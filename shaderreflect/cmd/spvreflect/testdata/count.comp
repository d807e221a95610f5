#version 460
layout(local_size_x_id = 4, local_size_x = 8, local_size_y = 2) in;
layout(binding = 0) buffer Totals { uint totals[]; };
layout(binding = 1) uniform Unused { float unused; };

void main() { atomicAdd(totals[0], 1); }
