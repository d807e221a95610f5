// For a vertex stage: sets a flat mesh up at its instance, turned towards the view that draws it.

#include "ingot/vertex.glsl"

const uint upright = 1, inPlane = 2;

// The vectors are in the world if it is fixed, and otherwise along the axes that it turns to.
struct Card {
	vec3 origin;
	uint facing;
	vec3 right;
	float screenSize; // 1 or 0
	vec3 down;
	float depthOffset;
	vec4 paint;
};

readonly buffer Cards { Card cards[]; };

out vec3 world;
flat out vec3 front;
flat out vec4 paint;

// Returns the instance's card, in the world.
Card placedCard() {
	Card c = cards[uint(ingotUser().x)];
	vec3 entity = ingotWorldPosition(vec3(0));
	mat3 axes = c.facing == inPlane ? mat3(1) : mat3(ingotInverseViewMatrix());
	if (c.facing == upright) {
		// Seen from straight above or below, any turn will do.
		vec3 across = vec3(axes[2].z, 0, -axes[2].x);
		axes[0] = dot(across, across) > 1e-8 ? normalize(across) : axes[0];
		axes[1] = vec3(0, 1, 0);
	}
	if (c.screenSize > 0) {
		mat4 projection = ingotProjectionMatrix();
		axes *= 2 * max((projection * (ingotViewMatrix() * vec4(entity, 1))).w, 0) / abs(projection[1][1]);
	}
	c.origin = entity + axes * c.origin;
	c.right = axes * c.right;
	c.down = axes * c.down;
	return c;
}

vec3 pointOn(Card c, vec2 p) { return c.origin + c.right * p.x + c.down * p.y; }

vec4 project(vec4 v) { return ingotProjectionMatrix() * (ingotViewMatrix() * v); }

void emit(Card c, vec2 p) {
	world = pointOn(c, p);
	front = cross(normalize(c.down), normalize(c.right));
	paint = c.paint;
	ingotEmit(world);
#ifndef INGOT_SHADOW
	// Depth is reversed. What is brought past the near plane stops just short of it.
	if (c.depthOffset != 0 && gl_Position.z < gl_Position.w) {
		vec4 nearer = project(vec4(world + ingotToEye(world) * c.depthOffset, 1));
		gl_Position.z = gl_Position.w * (nearer.z < nearer.w ? nearer.z / nearer.w : 0.9999);
	}
#endif
}
