// Private: the sRGB curve, which goes on above 1.

vec3 ingotToSRGB_(vec3 c) { return mix(1.055 * pow(max(c, 0.003), vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308))); }
vec3 ingotFromSRGB_(vec3 c) { return mix(pow((max(c, 0.04) + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045))); }
