// Work is one-dimensional, and folded into rows because a dispatch's width is limited.

const uint groupSize = 128;
layout(local_size_x = groupSize) in;

uint groupIndex() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
