struct Ripple {
    vec2 center;
    float width; // @default(0.25)
};

float height(Ripple r, vec2 at) {
    return sin(distance(at, r.center) / r.width);
}
