#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(constant_id = 1) const int count = 3;
layout(constant_id = 2) const float bias = -0.1;
layout(constant_id = 3) const bool lit = true;
layout(constant_id = 4) const float16_t gain = -1.5hf;
layout(constant_id = 5) const int16_t shift = -2s;

struct Part { mat3x2 turns[2]; f16vec3 tint; };
layout(buffer_reference) buffer Node;
layout(buffer_reference, scalar) buffer Node { Node children[2]; Node parent; Part part; float rest[]; };

layout(binding = 0, row_major) uniform Scene { Part grid[count][2]; Node root; float more[count + 1]; } scenes[2];
layout(binding = 1, scalar) restrict buffer Rows { readonly vec3 rows[][2]; } tables[];
layout(binding = 2) uniform utextureBuffer texels;
layout(binding = 3, r11f_g11f_b10f) writeonly uniform image2DMSArray target;
layout(binding = 4, input_attachment_index = 0) uniform usubpassInput before;
layout(push_constant) uniform Push { layout(offset = 16) mat2 turn; };

layout(location = 0) in Varyings { vec2 uv; layout(location = 5) flat int table; } v;
layout(location = 0, index = 1) out vec4 color;

void main() {
	color = vec4(scenes[1].root.parent.rest[2] + tables[v.table].rows[0][0].x + turn[0].x);
	color *= lit ? bias : float(gain) + float(shift);
}
