// What the vertex stages share. A draw's emitter is in its Look.

#include "ingot/vertex.glsl"
#include "particles.glsl"

layout(std430) readonly buffer Particles { Particle particles[]; };

// A particle as it looks now, in the world.
struct Drawn {
	vec3 position;
	vec3 streak; // how much longer than its size it is, along its velocity
	vec4 color;
	float size, angle, life; // the last from 0 to 1
};

Emitter drawnEmitter() { return emitters[uint(ingotUser().x)]; }

Drawn appearance(Emitter e, Particle p) {
	Drawn d;
	d.life = p.age / p.lifetime;
	d.position = (e.toWorld * vec4(p.position, 1.0)).xyz;
	d.streak = e.stretch > 0.0 ? mat3(e.toWorld) * p.velocity * (e.stretch * curve(e.speedKeys, d.life).x) : vec3(0.0);
	d.color = e.color * curve(e.colorKeys, d.life);
	d.color.a = min(d.color.a, 1.0);
	d.size = p.size * e.scale * curve(e.sizeKeys, d.life).x;
	d.angle = p.angle + p.spin * p.age;
	return d;
}

// Puts the vertex out of sight, where all of a dead particle's meet.
void hide() {
	ingotEmit(vec3(0.0));
	gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
