// Private: baked light probes. Package probegrid describes them, and has the same lookup.

#include "ingot/features_.glsl"
#include "ingot/sky_.glsl"

struct IngotProbeGrid_ {
	vec3 origin;
	float perMetre;
	vec3 last; // probe along each axis
	float bias;
	vec2 texel;
	uint row, layer; // probes in each
	uint rowShift;   // of tiles
};
struct IngotProbeWalls_ { uvec4 first, last; }; // two planes in each, as half floats

layout(set = 1, std430) readonly buffer IngotProbeLayout { IngotProbeGrid_ items[]; } ingotProbeLayout_;
layout(set = 1, std430) readonly buffer IngotProbeWallList { IngotProbeWalls_ items[]; } ingotProbeWalls_;
layout(set = 1) uniform texture2D ingotProbeLight_;

// Where a direction is in a probe's tile, in texels.
vec2 ingotInTile_(vec3 d) {
	vec2 p = d.xz / (abs(d.x) + abs(d.y) + abs(d.z));
	p = d.y < 0.0 ? (1.0 - abs(p.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(p, vec2(0.0))) : p;
	return 3.0 * p + 3.5;
}

uint ingotProbeAt_(IngotProbeGrid_ grid, vec3 cell) { return uint(cell.x) + uint(cell.y) * grid.row + uint(cell.z) * grid.layer; }

vec3 ingotCorner_(uint i) { return vec3(uvec3(i, i >> 1, i >> 2) & 1); }

vec4 ingotWall_(uvec2 halves) { return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y)); }

float ingotHiding_(uvec4 walls, vec4 offset) {
	vec2 beyond = max(vec2(dot(ingotWall_(walls.xy), offset), dot(ingotWall_(walls.zw), offset)), 0.0);
	return dot(beyond, beyond);
}

// Sums of the probes' light, times their weights.
struct IngotProbeSum_ {
	vec3 diffuse;
	float weight;
	vec4 specular;
};

// Adds the eight probes round p, which is in cells. The directions are places in a tile.
void ingotBlendProbes_(IngotProbeGrid_ grid, vec3 p, vec4 directions, float share, inout IngotProbeSum_ sum) {
	vec3 within = clamp(p, vec3(0.0), grid.last), cell = min(floor(within), grid.last - 1.0), far = within - cell;
	uint first = ingotProbeAt_(grid, cell);
	for (uint i = 0; i < 8; i++) {
		vec3 corner = ingotCorner_(i), along = mix(1.0 - far, far, bvec3(corner));
		uint probe = first + ingotProbeAt_(grid, corner);
		vec4 offset = vec4(p - cell - corner, 1.0);
		uvec4 walls = ingotProbeWalls_.items[probe].first;
		float hiding = ingotHiding_(walls, offset);
		if (share == 1.0 && hiding > 20.0) { // most surfaces hide half of their probes
			continue;
		}
		if ((walls.z | walls.w) != 0) {
			hiding += ingotHiding_(ingotProbeWalls_.items[probe].last, offset);
		}
		float weight = share * along.x * along.y * along.z * exp2(-min(hiding, 60.0));
		vec2 tile = vec2(probe & ((1u << grid.rowShift) - 1), probe >> grid.rowShift) * (7.0 * grid.texel);
		sum.diffuse += weight * textureLod(sampler2D(ingotProbeLight_, ingotLinear_), tile + directions.xy, 0.0).rgb;
		sum.specular += weight * textureLod(sampler2D(ingotProbeLight_, ingotLinear_), tile + directions.zw, 0.0);
		sum.weight += weight;
	}
}

vec3 ingotAwayFromWalls_(IngotProbeGrid_ grid, vec3 p, vec3 normal) {
	vec3 cell = clamp(floor(p), vec3(0.0), grid.last - 1.0), away = vec3(0.0);
	for (uint i = 0; i < 32; i++) {
		vec3 corner = cell + ingotCorner_(i >> 2);
		IngotProbeWalls_ four = ingotProbeWalls_.items[ingotProbeAt_(grid, corner)];
		uvec4 pair = (i & 2) == 0 ? four.first : four.last;
		vec4 wall = ingotWall_((i & 1) == 0 ? pair.xy : pair.zw);
		vec3 n = wall.xyz / (length(wall.xyz) + 1e-6);
		away += n * (clamp(dot(wall, vec4(p - corner, 1.0)) / 4.0, 0.0, 1.0) * max(0.6 - dot(away, n), 0.0));
	}
	return away + normal * max(0.6 - dot(away, normal), 0.0);
}

// Replaces the environment's light, and fades back to that within a cell outside the grid.
void ingotProbes_(vec3 position, vec3 faceNormal, vec3 normal, vec3 peak, inout vec3 matt, inout vec3 mirrored) {
	const float enough = 1.0 / 32.0;
	IngotProbeGrid_ grid = ingotProbeLayout_.items[0];
	vec3 p = (position + faceNormal * grid.bias - grid.origin) * grid.perMetre;
	float share = 1.0 - distance(p, clamp(p, vec3(0.0), grid.last));
	if (!(share > 0.0)) {
		return;
	}
	vec4 directions = vec4(ingotInTile_(normal), ingotInTile_(peak)) * grid.texel.xyxy;
	IngotProbeSum_ sum = IngotProbeSum_(vec3(0.0), 0.0, vec4(0.0));
	ingotBlendProbes_(grid, p, directions, 1.0, sum);
	if (sum.weight < enough) {
		ingotBlendProbes_(grid, p + ingotAwayFromWalls_(grid, p, faceNormal), directions, (enough - sum.weight) / 4.0, sum);
	}
	// A probe's reflection is a blur. Where it sees the sky, the sky's own detail is put back.
	vec4 specular = sum.specular / sum.weight;
	float open = smoothstep(0.3, 1.0, specular.a);
	if (open > 0.0) {
		specular.rgb = max(specular.rgb + open * (mirrored - ingotEnvironmentLight(peak, 1.0)), 0.0);
	}
	matt = mix(matt, sum.diffuse / sum.weight, share);
	mirrored = mix(mirrored, specular.rgb, share);
}
