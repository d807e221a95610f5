// Private: an instance's Look. The including file defines ingotInstance_.

struct IngotLook_ {
	vec4 tint;
	vec4 glow;
	vec4 user;
};

layout(set = 0, std430) readonly buffer IngotLooks { IngotLook_ items[]; } ingotLooks_;

vec4 ingotTint() { return ingotLooks_.items[ingotInstance_()].tint; }
vec3 ingotGlow() { return ingotLooks_.items[ingotInstance_()].glow.rgb; }
vec4 ingotUser() { return ingotLooks_.items[ingotInstance_()].user; }
