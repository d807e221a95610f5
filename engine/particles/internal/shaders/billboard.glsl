// Particles as quads that face the camera, of six vertices each. LIT shades them, and SOFT fades them near surfaces.

#pragma blend premultiplied
#pragma cull none

#pragma stage vertex
#include "drawn.glsl"

layout(std430) readonly buffer Axes { vec4 axes[]; };
layout(std430) readonly buffer Ranks { vec2 ranks[]; }; // as sort.glsl leaves them
uniform Picture { float aspect; }; // the texture's height over its width

out vec3 world;
out vec2 corner; // from -1 to 1, with Y up
flat out vec4 color;
flat out vec4 cell; // its top left corner and its size
flat out vec2 edges; // the emitter's softness and noise
flat out uvec2 facts; // the emitter's flags, and the particle's seed
#ifdef LIT
out vec3 outward;
#endif

const uint mostAxes = 4;

// A quad that is narrower, in pixels, would flicker, so it is widened and made fainter.
const float narrowest = 1.5;

// Uses the order that was sorted along the axis most like this view's, from whichever end is far.
uint inOrder(Emitter e, uint nth, vec3 forward) {
	uint best = 0;
	for (uint i = 1; i < mostAxes; i++) {
		best = abs(dot(axes[i].xyz, forward)) > abs(dot(axes[best].xyz, forward)) ? i : best;
	}
	return uint(ranks[e.order + best * e.count + (dot(axes[best].xyz, forward) < 0.0 ? e.count - 1 - nth : nth)].y);
}

vec4 sheetCell(Emitter e, Particle p, float life) {
	uint n = uint(e.cellRate > 0.0 ? p.age * e.cellRate : life * float(e.cells));
	if ((e.flags & randomCell) != 0) {
		n = hash(p.seed) % e.cells + (e.cellRate > 0.0 ? n : 0);
	}
	n %= e.cells;
	return vec4(n % e.columns, n / e.columns, 1.0, 1.0) / vec2(e.columns, e.rows).xyxy;
}

float pixelSize(vec3 position, vec3 up) {
	ingotEmit(position);
	vec4 from = gl_Position;
	ingotEmit(position + up);
	return abs(from.w) / max(length((gl_Position.xy - from.xy) * ingotResolution() / 2.0), 1e-20);
}

void main() {
	Emitter e = drawnEmitter();
	mat4 camera = ingotInverseViewMatrix();
	uint index = uint(gl_VertexIndex) / 6;
	if ((e.flags & sorted) != 0) {
		index = inOrder(e, index, -camera[2].xyz);
	}
	Particle p = particles[slot(e.ring, index)];
	Drawn d = appearance(e, p);
	if (!(d.life < 1.0 && d.size > 0.0)) {
		hide();
		return;
	}
	vec3 right = normalize(camera[0].xyz), up = normalize(camera[1].xyz);
	vec3 across = cos(d.angle) * right + sin(d.angle) * up, along = cos(d.angle) * up - sin(d.angle) * right;
	vec2 size = d.size * vec2(1.0, (e.flags & textured) != 0 ? aspect * float(e.columns) / float(e.rows) : 1.0);

	vec3 toEye = (e.flags & flat2D) != 0 ? cross(right, up) : ingotToEye(d.position);
	vec3 streak = d.streak - toEye * dot(d.streak, toEye);
	if (dot(streak, streak) > 1e-12) {
		size.y += length(streak);
		along = normalize(streak);
		across = cross(along, toEye) * sign(dot(cross(right, up), toEye));
	}
	vec2 widened = max(size, narrowest * pixelSize(d.position, up));

	uint vertex = 1u << uint(gl_VertexIndex) % 6;
	corner = vec2((vertex & 0x32u) != 0, (vertex & 0x2cu) != 0) * 2.0 - 1.0;
	world = d.position + (across * corner.x * widened.x + along * corner.y * widened.y) / 2.0;
	color = vec4(d.color.rgb, d.color.a * (size.x / widened.x) * (size.y / widened.y));
	cell = sheetCell(e, p, d.life);
	edges = vec2(e.softness, e.noise);
	facts = uvec2(e.flags, p.seed);
#ifdef LIT
	outward = across * corner.x + along * corner.y;
#endif
	ingotEmit(world);
}

#pragma stage fragment
#include "shade.glsl"

uniform sampler2D image; // @color

in vec3 world;
in vec2 corner;
flat in vec4 color;
flat in vec4 cell;
flat in vec2 edges;
flat in uvec2 facts;
#ifdef LIT
in vec3 outward;
#endif

float lattice(uvec2 at, uint seed) { return float(hash(seed + at.x + 64 * at.y) >> 8) / 16777216.0; }

// From 0 to 1, at coordinates above 0.
float valueNoise(vec2 at, uint seed) {
	uvec2 low = uvec2(at);
	vec2 share = smoothstep(0.0, 1.0, fract(at));
	return mix(
		mix(lattice(low, seed), lattice(low + uvec2(1, 0), seed), share.x),
		mix(lattice(low + uvec2(0, 1), seed), lattice(low + 1, seed), share.x), share.y);
}

// Noise eats most into what is already faint.
float erode(float alpha) {
	vec2 at = corner + 2.0;
	float noise = 0.5 * valueNoise(1.7 * at, facts.y) + 0.32 * valueNoise(3.9 * at, ~facts.y) + 0.18 * valueNoise(8.3 * at, facts.y ^ 0xffff0000u);
	return mix(alpha, smoothstep(0.0, 1.0, 2.6 * noise - 1.3 + 0.7 * sqrt(alpha)) * sqrt(alpha), edges.y);
}

vec4 paint() {
	vec2 uv = cell.xy + cell.zw * (0.5 + vec2(0.5, -0.5) * corner), dx = dFdx(uv), dy = dFdy(uv);
	if ((facts.x & textured) == 0) {
		float inside = max(1.0 - dot(corner, corner), 0.0);
		return vec4(1.0, 1.0, 1.0, inside * inside);
	}
	vec2 margin = 0.5 / vec2(textureSize(image, 0)); // keeps the next cell out
	return textureGrad(image, min(max(uv, cell.xy + margin), cell.xy + cell.zw - margin), dx, dy);
}

#ifdef LIT
// It is shaded as a matt ball. A layer is no part of the world, so it has only the sun and the sky, and faces +Z.
vec3 light(vec3 albedo) {
	float bulge = sqrt(max(1.0 - dot(corner, corner), 0.05));
	if ((facts.x & flat2D) != 0) {
		vec3 normal = normalize(vec3(outward.x, (facts.x & yDown) != 0 ? -outward.y : outward.y, bulge));
		return albedo * (ingotEnvironmentLight(normal, 1.0) + ingotSunLight() * max(-dot(normal, ingotSunDirection()), 0.0) * 2.0 / tau);
	}
	IngotSurface s = ingotSurface(world, outward + ingotToEye(world) * bulge);
	s.baseColor = albedo;
	s.roughness = 1.0;
	return ingotShade(s).rgb;
}
#endif

void main() {
	vec4 c = paint();
	if (edges.y > 0.0) {
		c.a = erode(c.a);
	}
	c *= color;
	bool added = (facts.x & additive) != 0;
#ifdef SOFT
	c.a *= clamp((ingotSceneDepth(ingotScreenUV()) - ingotViewDepth(world)) / edges.x, 0.0, 1.0);
#endif
#ifdef LIT
	c.rgb = light(c.rgb);
#else
	if ((facts.x & flat2D) == 0) {
		c.rgb = throughFog(c.rgb, world, added);
	}
#endif
	ingotOutput(vec4(c.rgb * c.a, added ? 0.0 : c.a));
}
