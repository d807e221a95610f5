#include "ripple.glsl"

#pragma blend alpha
#pragma cull none

uniform Water {
    vec3 tint;   // @default(0.1, 0.4, 0.8) @color
    float speed; // @default(2) @range(0, 10)
    Ripple ripples[2];
    bool foam;   // @default(true)
};
uniform sampler2D bumps; // @default(normal)

#pragma stage vertex
in vec3 position;
in vec2 uv;
out vec2 at;

void main() {
    at = uv * speed;
    gl_Position = vec4(position, 1);
}

#pragma stage fragment
in vec2 at;
out vec4 color;

void main() {
    float crest = height(ripples[0], at) + height(ripples[1], at);
    color = vec4(tint * texture(bumps, at).z + (foam ? crest : 0), 0.8);
}
