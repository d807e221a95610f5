// A billboard. Its paint is the part of the picture to show, from xy to zw.

#pragma blend alpha

#pragma stage vertex
#include "card.glsl"

in vec3 position;
out vec2 share;

void main() {
	share = position.xy;
	emit(placedCard(), share);
}

#pragma stage fragment
#include "shade.glsl"

uniform Options {
	bool cutout;
};

uniform sampler2D picture; // @color

in vec2 share;

void main() {
	// The filter must not reach past the part, nor round to the far side of the picture.
	vec2 uv = mix(paint.xy, paint.zw, share), dx = dFdx(uv), dy = dFdy(uv);
	vec2 inset = min(0.5 * max(1.0 / vec2(textureSize(picture, 0)), abs(dx) + abs(dy)), 0.5 * (paint.zw - paint.xy));
	vec4 color = ingotTint() * textureGrad(picture, min(max(uv, paint.xy + inset), paint.zw - inset), dx, dy);
	if (cutout) {
		if (color.a < 0.5) {
			discard;
		}
		color.a = 1;
	}
	shade(color);
}
