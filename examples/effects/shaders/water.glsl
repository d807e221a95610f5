// Level water. It reads the picture and the depth of what is behind it: ripples bend that by Snell's law, and
// it fades with depth by the Beer-Lambert law. Schlick's Fresnel term mixes in a screen-space reflection.

#pragma stage fragment
#include "ingot/standard_fragment.glsl"

uniform Water {
	vec3 absorption;  // @default(1.3, 0.45, 0.36) for each metre of water
	vec3 deep;        // @default(0.003, 0.1, 0.19) @color
	float wavelength; // @default(2.6) of the longest ripple, in metres
	float steepness;  // @default(0.012) @range(0, 0.5) the greatest slope of each ripple
	int ripples;      // @default(9) @range(1, 12)
	float caustics;   // @default(0.8) @range(0, 2)
	float foam;       // @default(0.05) the depth that it reaches, in metres
};

uniform samplerCube sky; // @color

const float refractiveIndex = 1.333;

// Returns the slope of a sum of sine waves in xy, and their curvature in z. The first runs along X.
// Those that are too fine for the pixel are left out.
vec3 waves(vec2 p, float pixel) {
	vec3 sum = vec3(0);
	vec2 way = vec2(1, 0);
	float k = 6.2831853 / wavelength;
	for (int i = 0; i < ripples; i++) {
		float phase = k * dot(way, p + 10 * sum.yx) - 0.4 * sqrt(9.81 * k) * ingotTime();
		sum += steepness * (1 - smoothstep(1, 3, k * pixel)) * vec3(way * cos(phase), -sin(phase));
		way = mat2(-0.737, 0.676, -0.676, -0.737) * way;
		k *= 1.27;
	}
	return sum;
}

vec2 toScreen(vec3 world) {
	vec4 clip = ingotProjectionMatrix() * (ingotViewMatrix() * vec4(world, 1));
	return clamp(0.5 + 0.5 * clip.xy / clip.w, 0, 1);
}

// Marches a ray across the picture in growing steps, and then halves the step in which it went behind something.
vec3 reflection(vec3 from, vec3 ray) {
	vec3 far = textureLod(sky, ray, 0).rgb;
	float before = 0, after = 0;
	for (float t = 0.3; t < 300 && after == 0; t *= 1.45) {
		vec3 p = from + ray * t;
		vec2 uv = toScreen(p);
		float depth = ingotViewDepth(p), behind = depth - ingotSceneDepth(uv);
		if (depth <= 0 || uv.y == 0) {
			return far;
		}
		if (behind > 0 && behind < 0.6 * t) {
			after = t;
		} else {
			before = t;
			far = behind > 0 ? ingotSceneColor(uv) : far; // the best guess at what that hides
		}
	}
	if (after == 0) {
		return far;
	}
	for (int i = 0; i < 4; i++) {
		float t = 0.5 * (before + after);
		vec3 p = from + ray * t;
		if (ingotViewDepth(p) > ingotSceneDepth(toScreen(p))) {
			after = t;
		} else {
			before = t;
		}
	}
	vec2 uv = toScreen(from + ray * after);
	return mix(far, ingotSceneColor(uv), smoothstep(0, 0.08, uv.y));
}

void main() {
	vec3 p = ingotStandardSurface().position, toEye = ingotToEye(p), up = vec3(0, 1, 0);
	float pixel = length(fwidth(p));
	vec3 wave = waves(p.xz, pixel), normal = normalize(vec3(-wave.x, 1, -wave.y));

	// Only the ripples' part of the bend is shown, as the picture does not have all that a ray bent in full would reach.
	vec2 uv = ingotScreenUV();
	vec3 bed = ingotScenePosition(uv), ray = refract(-toEye, normal, 1 / refractiveIndex), calm = refract(-toEye, up, 1 / refractiveIndex);
	float shallows = max(p.y - bed.y, 0);
	vec2 bent = toScreen(bed + min(shallows, 2) * (ray / -ray.y - calm / -calm.y));
	vec3 other = ingotScenePosition(bent);
	if (other.y < p.y) { // what stands out of the water must not show in it
		uv = bent;
		bed = other;
	}

	// Crests gather the light.
	float depth = max(p.y - bed.y, 0), focus = -waves(1.7 * bed.xz, pixel).z / max(steepness, 1e-6);
	vec3 below = ingotSceneColor(uv) * (1 + caustics * min(2 * depth, 1) * (exp(-2 * focus * focus) - 0.3));
	below = mix(deep, below, exp(-absorption * depth / -ray.y));

	vec3 mirrored = reflect(-toEye, normal);
	mirrored.y = abs(mirrored.y);
	float fresnel = mix(0.02, 1, pow(1 - clamp(dot(normal, toEye), 0, 1), 5)) * smoothstep(0, 0.03, shallows);
	vec3 color = mix(below, reflection(p, mirrored), fresnel);

	float froth = (1 - smoothstep(0.6 * foam, foam, shallows + 0.7 * wave.z)) * smoothstep(0, 0.01, shallows);
	ingotOutput(mix(color, 0.8 * ingotEnvironmentLight(up, 1) + 0.12 * ingotSunLight(), 0.7 * froth));
}
