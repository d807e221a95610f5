// The frame and its camera, for any stage. Names that end in an underscore are private.

layout(set = 0) uniform IngotFrame {
	mat4 shadowMatrices[3];
	vec3 cameraPosition;
	float time;
	vec3 toSun;
	float shadowSide; // texels in a cascade; 0 when there are no shadows
	vec3 sunLight;
	float fog;
	vec3 sky;
	float width;
	vec3 ground;
	float height;
	vec3 background;
	float exposure;
	vec3 right; // from the middle of the picture to its edge, 1 m ahead
	float mapIntensity; // negative when there is no environment map
	vec3 up;
	float mapTurn; // in whole turns
	vec3 forward;
	bool orthographic;
	float lightsNear;  // the depth at which the first slice of clusters starts
	float lightsScale; // 1 over the depth of them all
	uint lightWords;   // in each mask
	uint slabs;        // along each axis
} ingotFrame_;

layout(set = 0) uniform IngotView { mat4 view, projection, inverseView, inverseProjection; } ingotView_;

mat4 ingotViewMatrix() { return ingotView_.view; }
mat4 ingotProjectionMatrix() { return ingotView_.projection; }
mat4 ingotInverseViewMatrix() { return ingotView_.inverseView; }
mat4 ingotInverseProjectionMatrix() { return ingotView_.inverseProjection; }
float ingotViewDepth(vec3 position) { return -(ingotView_.view * vec4(position, 1.0)).z; }

float ingotTime() { return ingotFrame_.time; }
vec3 ingotCameraPosition() { return ingotFrame_.cameraPosition; }
vec2 ingotResolution() { return vec2(ingotFrame_.width, ingotFrame_.height); }
vec3 ingotSunDirection() { return -ingotFrame_.toSun; }
vec3 ingotSunLight() { return ingotFrame_.sunLight; }
vec3 ingotToEye(vec3 position) { return ingotFrame_.orthographic ? -ingotFrame_.forward : normalize(ingotFrame_.cameraPosition - position); }
