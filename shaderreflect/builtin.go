package shaderreflect

import "strconv"

// BuiltIn is a value of SPIR-V's BuiltIn enumeration, such as 0 for Position.
type BuiltIn int32

// NotBuiltIn marks a variable or member that the shader's author declared.
const NotBuiltIn BuiltIn = -1

var builtInNames = map[BuiltIn]string{
	NotBuiltIn: "none",
	0:          "Position", 1: "PointSize", 3: "ClipDistance", 4: "CullDistance", 5: "VertexId", 6: "InstanceId",
	7: "PrimitiveId", 8: "InvocationId", 9: "Layer", 10: "ViewportIndex", 11: "TessLevelOuter", 12: "TessLevelInner",
	13: "TessCoord", 14: "PatchVertices", 15: "FragCoord", 16: "PointCoord", 17: "FrontFacing", 18: "SampleId",
	19: "SamplePosition", 20: "SampleMask", 22: "FragDepth", 23: "HelperInvocation", 24: "NumWorkgroups",
	25: "WorkgroupSize", 26: "WorkgroupId", 27: "LocalInvocationId", 28: "GlobalInvocationId",
	29: "LocalInvocationIndex", 36: "SubgroupSize", 38: "NumSubgroups", 40: "SubgroupId",
	41: "SubgroupLocalInvocationId", 42: "VertexIndex", 43: "InstanceIndex",
	4416: "SubgroupEqMask", 4417: "SubgroupGeMask", 4418: "SubgroupGtMask", 4419: "SubgroupLeMask",
	4420: "SubgroupLtMask", 4424: "BaseVertex", 4425: "BaseInstance", 4426: "DrawIndex",
	4432: "PrimitiveShadingRateKHR", 4438: "DeviceIndex", 4440: "ViewIndex", 4444: "ShadingRateKHR",
	5014: "FragStencilRefEXT", 5264: "FullyCoveredEXT", 5292: "FragSizeEXT", 5293: "FragInvocationCountEXT",
	5286: "BaryCoordKHR", 5287: "BaryCoordNoPerspKHR", 5294: "PrimitivePointIndicesEXT",
	5295: "PrimitiveLineIndicesEXT", 5296: "PrimitiveTriangleIndicesEXT", 5299: "CullPrimitiveEXT",
	5319: "LaunchIdKHR", 5320: "LaunchSizeKHR", 5321: "WorldRayOriginKHR", 5322: "WorldRayDirectionKHR",
	5323: "ObjectRayOriginKHR", 5324: "ObjectRayDirectionKHR", 5325: "RayTminKHR", 5326: "RayTmaxKHR",
	5327: "InstanceCustomIndexKHR", 5330: "ObjectToWorldKHR", 5331: "WorldToObjectKHR", 5333: "HitKindKHR",
	5335: "HitTriangleVertexPositionsKHR", 5351: "IncomingRayFlagsKHR", 5352: "RayGeometryIndexKHR", 6021: "CullMaskKHR",
}

// String returns the specification's name for a built-in of Vulkan or of a common
// extension, such as "Position", and the number of any other.
func (b BuiltIn) String() string {
	if name, ok := builtInNames[b]; ok {
		return name
	}
	return "BuiltIn" + strconv.Itoa(int(b))
}
