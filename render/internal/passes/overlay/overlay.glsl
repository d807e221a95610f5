// Draws the triangles of an Overlay. Its colours, its textures and its target all hold sRGB, undecoded.

#pragma stage vertex
uniform Overlay {
	vec2 size;
};
struct Vertex {
	float x, y, u, v;
	uint color;
};
layout(std430) readonly buffer OverlayVertices {
	Vertex vertices[];
};
layout(location = 0) out vec2 place;
layout(location = 1) out vec4 tint;

void main() {
	Vertex v = vertices[gl_VertexIndex];
	place = vec2(v.u, v.v);
	tint = unpackUnorm4x8(v.color);
	gl_Position = vec4(2.0 * vec2(v.x, v.y) / size - 1.0, 0.0, 1.0);
}

#pragma stage fragment
uniform sampler2D source;
layout(location = 0) in vec2 place;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 result;

void main() {
	result = tint * textureLod(source, place, 0.0);
	result.rgb *= result.a;
}
