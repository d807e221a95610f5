#version 450
// tint.frag.spv is this file compiled with: glslc -c tint.frag

layout(set = 0, binding = 0) uniform Params {
    vec3 tint;
    float gain;
    mat3 transforms[2];
} params;
layout(set = 0, binding = 1) uniform sampler2D albedo;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = texture(albedo, uv) * vec4(params.transforms[1] * params.tint * params.gain, 1);
}
