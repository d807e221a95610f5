// Particles as instances of a mesh. The draw's matrix places the mesh in its model.

#pragma stage vertex
#include "drawn.glsl"

in vec3 position;
in vec3 normal;
in vec2 uv;
in vec4 color;

out vec3 world;
out vec3 facing;
out vec2 coordinates;
out vec4 tint;
flat out uint flags;

// A stretched particle points +Y along its velocity and spins about that. Any other tumbles about an axis of its own.
vec3 orient(Drawn d, uint seed, vec3 v) {
	bool aimed = dot(d.streak, d.streak) > 1e-12;
	vec3 axis = aimed ? vec3(0.0, 1.0, 0.0) : randomDirection(seed, tau / 2.0);
	v = rotate(vec4(axis * sin(d.angle / 2.0), cos(d.angle / 2.0)), v);
	return aimed ? turnUpTo(normalize(d.streak), v) : v;
}

void main() {
	Emitter e = drawnEmitter();
	Particle p = particles[slot(e.ring, uint(gl_InstanceIndex))];
	Drawn d = appearance(e, p);
	if (!(d.life < 1.0 && d.size > 0.0)) {
		hide();
		return;
	}
	vec3 scale = vec3(d.size, d.size + length(d.streak), d.size);
	world = d.position + orient(d, p.seed, ingotWorldPosition(position) * scale);
	facing = orient(d, p.seed, ingotWorldNormal(normal) / scale);
	coordinates = uv;
	tint = d.color * color;
	flags = e.flags;
	ingotEmit(world);
}

#pragma stage fragment
#include "shade.glsl"

uniform Surface {
	vec4 baseColor;
	vec3 emissive;
	float metallic, roughness;
	float alphaCutoff; // above 0 for a cut-out
	bool opaque;       // the surface's own alpha is not used
};
uniform sampler2D image; // @color

in vec3 world;
in vec3 facing;
in vec2 coordinates;
in vec4 tint;
flat in uint flags;

void main() {
	vec4 c = baseColor * texture(image, coordinates);
	c.a = alphaCutoff > 0.0 ? step(alphaCutoff, c.a) : opaque ? 1.0 : c.a;
	c *= tint;
	if ((flags & additive) != 0) {
		ingotOutput(vec4(throughFog(c.rgb + emissive, world, true) * c.a, 0.0));
		return;
	}
	// Screen-door transparency, which needs no order.
	if (c.a <= float(hash(uint(gl_FragCoord.x) + 65536 * uint(gl_FragCoord.y)) >> 24) / 256.0) {
		discard;
	}
	if ((flags & lit) == 0 || dot(facing, facing) == 0.0) {
		ingotOutput(throughFog(c.rgb + emissive, world, false));
		return;
	}
	IngotSurface s = ingotSurface(world, gl_FrontFacing ? facing : -facing);
	s.baseColor = c.rgb;
	s.emissive = emissive;
	s.metallic = metallic;
	s.roughness = roughness;
	ingotOutput(ingotShade(s).rgb);
}
