// Text, straight from its outlines. A pixel's alpha is the share of it that the glyph covers: the signed areas
// between each curve and the pixel's side add up to that, as in a scanline rasteriser. The paint is the background's colour.

#pragma blend alpha

#pragma stage vertex
#include "card.glsl"

in vec3 position; // in the text, in ems
in vec2 uv;       // in the glyph
in vec4 color;    // which corner of its quad this is; then the glyph's first curve and their number, which is 0 for the background
out vec2 em;
flat out uvec2 run;

// Returns the size of a pixel at a point of the card, in ems along each of its axes.
vec2 pixelSize(Card c, vec2 p) {
	vec4 at = project(vec4(pointOn(c, p), 1)), right = project(vec4(c.right, 0)), down = project(vec4(c.down, 0));
	if (at.w <= 0) {
		return vec2(0);
	}
	vec2 toPixels = 0.5 * ingotResolution() / at.w;
	vec2 a = (right.xy - at.xy * right.w / at.w) * toPixels, b = (down.xy - at.xy * down.w / at.w) * toPixels;
	return vec2(abs(b.x) + abs(b.y), abs(a.x) + abs(a.y)) / max(abs(a.x * b.y - a.y * b.x), 1e-12);
}

void main() {
	Card c = placedCard();
	run = uvec2(color.zw);
	// A quad grows by a pixel, so that it has every sample of each pixel that the glyph touches.
	vec2 margin = run.y == 0 ? vec2(0) : (2 * color.xy - 1) * min(pixelSize(c, position.xy), 2);
	em = uv + margin;
	emit(c, run.y == 0 && c.paint.a <= 0 ? vec2(0) : position.xy + margin);
}

#pragma stage fragment
#include "shade.glsl"

// It never turns back in X or Y.
struct Curve {
	vec2 start, control, end;
};

readonly buffer Curves { Curve curves[]; };

in vec2 em;
flat in uvec2 run;

// Returns the parameters at which one coordinate of a curve is at 0 and at 1, or nearest to them.
vec2 crossings(float start, float control, float end) {
	float way = end < start ? -1 : 1, b = way * (control - start), a = way * (end - control) - b;
	vec2 to = way * (clamp(vec2(0, 1), min(start, end), max(start, end)) - start);
	return min(to / max(b + sqrt(max(b * b + a * to, 0)), 1e-20), 1);
}

vec2 pointAt(Curve c, float t) { return mix(mix(c.start, c.control, t), mix(c.control, c.end, t), t); }

// Returns the integral of clamp(x, 0, 1) dy along the part of a curve that has y from 0 to 1.
float area(Curve c) {
	vec2 low = min(c.start, c.end), high = max(c.start, c.end);
	float first = clamp(c.start.y, 0, 1), last = clamp(c.end.y, 0, 1);
	if (first == last || high.x <= 0) {
		return 0;
	}
	if (low.x >= 1) {
		return last - first;
	}
	// It is beside the pixel, then within it from p to q, and then on its other side.
	vec2 ty = crossings(c.start.y, c.control.y, c.end.y);
	vec2 tx = low.x == high.x ? vec2(0, 1) : crossings(c.start.x, c.control.x, c.end.x);
	vec2 t = clamp(vec2(min(tx.x, tx.y), max(tx.x, tx.y)), min(ty.x, ty.y), max(ty.x, ty.y));
	vec2 p = clamp(pointAt(c, t.x), 0, 1), q = clamp(pointAt(c, t.y), 0, 1);
	// By Archimedes, the area between a parabola and its chord is 4/3 of that of the triangle to its midpoint.
	vec2 bulge = clamp(pointAt(c, 0.5 * (t.x + t.y)), 0, 1) - p, chord = q - p;
	float within = 0.5 * (p.x + q.x) * chord.y + (bulge.x * chord.y - bulge.y * chord.x) * 2 / 3;
	return p.x * (p.y - first) + within + q.x * (last - q.y);
}

void main() {
	vec2 dx = dFdx(em), dy = dFdy(em), toPixels = inversesqrt(max(dx * dx + dy * dy, 1e-20));
	float covered = 0;
	for (uint i = run.x; i < run.x + run.y; i++) {
		Curve c = curves[i];
		covered += area(Curve((c.start - em) * toPixels + 0.5, (c.control - em) * toPixels + 0.5, (c.end - em) * toPixels + 0.5));
	}
	shade(run.y == 0 ? paint : ingotTint() * vec4(1, 1, 1, min(abs(covered), 1)));
}
