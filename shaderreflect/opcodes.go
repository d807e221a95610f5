package shaderreflect

// Numbers from the SPIR-V specification, version 1.6.

const magic = 0x07230203

const (
	opSource                        = 3
	opName                          = 5
	opMemberName                    = 6
	opExtInstImport                 = 11
	opExtInst                       = 12
	opEntryPoint                    = 15
	opExecutionMode                 = 16
	opTypeVoid                      = 19
	opTypeBool                      = 20
	opTypeInt                       = 21
	opTypeFloat                     = 22
	opTypeVector                    = 23
	opTypeMatrix                    = 24
	opTypeImage                     = 25
	opTypeSampler                   = 26
	opTypeSampledImage              = 27
	opTypeArray                     = 28
	opTypeRuntimeArray              = 29
	opTypeStruct                    = 30
	opTypePointer                   = 32
	opTypeForwardPointer            = 39
	opConstantTrue                  = 41
	opConstantFalse                 = 42
	opConstant                      = 43
	opConstantComposite             = 44
	opConstantNull                  = 46
	opSpecConstantTrue              = 48
	opSpecConstantFalse             = 49
	opSpecConstant                  = 50
	opSpecConstantComposite         = 51
	opSpecConstantOp                = 52
	opFunction                      = 54
	opFunctionEnd                   = 56
	opFunctionCall                  = 57
	opVariable                      = 59
	opImageTexelPointer             = 60
	opLoad                          = 61
	opStore                         = 62
	opCopyMemory                    = 63
	opCopyMemorySized               = 64
	opAccessChain                   = 65
	opInBoundsAccessChain           = 66
	opPtrAccessChain                = 67
	opArrayLength                   = 68
	opInBoundsPtrAccessChain        = 70
	opDecorate                      = 71
	opMemberDecorate                = 72
	opGroupDecorate                 = 74
	opGroupMemberDecorate           = 75
	opVectorShuffle                 = 79
	opCompositeExtract              = 81
	opCompositeInsert               = 82
	opCopyObject                    = 83
	opUConvert                      = 113
	opSConvert                      = 114
	opBitcast                       = 124
	opSNegate                       = 126
	opIAdd                          = 128
	opISub                          = 130
	opIMul                          = 132
	opUDiv                          = 134
	opSDiv                          = 135
	opUMod                          = 137
	opSRem                          = 138
	opSMod                          = 139
	opLogicalEqual                  = 164
	opLogicalNotEqual               = 165
	opLogicalOr                     = 166
	opLogicalAnd                    = 167
	opLogicalNot                    = 168
	opSelect                        = 169
	opIEqual                        = 170
	opINotEqual                     = 171
	opUGreaterThan                  = 172
	opSGreaterThan                  = 173
	opUGreaterThanEqual             = 174
	opSGreaterThanEqual             = 175
	opULessThan                     = 176
	opSLessThan                     = 177
	opULessThanEqual                = 178
	opSLessThanEqual                = 179
	opShiftRightLogical             = 194
	opShiftRightArithmetic          = 195
	opShiftLeftLogical              = 196
	opBitwiseOr                     = 197
	opBitwiseXor                    = 198
	opBitwiseAnd                    = 199
	opNot                           = 200
	opAtomicLoad                    = 227
	opAtomicStore                   = 228
	opAtomicXor                     = 242
	opPhi                           = 245
	opReturnValue                   = 254
	opExecutionModeID               = 331
	opDecorateID                    = 332
	opPtrEqual                      = 401
	opPtrNotEqual                   = 402
	opPtrDiff                       = 403
	opTypeUntypedPointer            = 4417
	opUntypedVariable               = 4418
	opUntypedAccessChain            = 4419
	opUntypedInBoundsAccessChain    = 4420
	opUntypedPtrAccessChain         = 4423
	opUntypedInBoundsPtrAccessChain = 4424
	opUntypedArrayLength            = 4425
	opUntypedPrefetch               = 4426
	opCoopMatrixLoad                = 4457
	opCoopMatrixStore               = 4458
	opConstantReplicate             = 4461
	opSpecConstantReplicate         = 4462
	opUntypedImageTexelPointer      = 5126
	opCoopVectorMatrixMul           = 5289
	opCoopVectorOuterProduct        = 5290
	opCoopVectorReduceSum           = 5291
	opCoopVectorMatrixMulAdd        = 5292
	opCoopVectorLoad                = 5302
	opCoopVectorStore               = 5303
	opTypeAccelerationStructure     = 5341
	opCoopMatrixLoadTensor          = 5367
	opCoopMatrixStoreTensor         = 5368
	opRawAccessChain                = 5398
	opAtomicFMin                    = 5614
	opAtomicFMax                    = 5615
	opDecorateString                = 5632
	opMemberDecorateString          = 5633
	opAtomicFAdd                    = 6035
)

const (
	decSpecID               = 1
	decBlock                = 2
	decBufferBlock          = 3
	decRowMajor             = 4
	decArrayStride          = 6
	decMatrixStride         = 7
	decBuiltIn              = 11
	decLocation             = 30
	decComponent            = 31
	decIndex                = 32
	decBinding              = 33
	decDescriptorSet        = 34
	decOffset               = 35
	decInputAttachmentIndex = 43
	decPerPrimitive         = 5271
	decPerVertex            = 5285
	decCounterBuffer        = 5634
	decUserSemantic         = 5635
)

// flagOf maps a decoration to its flag.
var flagOf = [...]Flags{
	0: RelaxedPrecision, 13: NoPerspective, 14: Flat, 15: Patch, 16: Centroid, 17: PerSample,
	18: Invariant, 19: Restrict, 21: Volatile, 23: Coherent, 24: ReadOnly, 25: WriteOnly,
}

const (
	classUniformConstant = 0
	classInput           = 1
	classUniform         = 2
	classOutput          = 3
	classPushConstant    = 9
	classAtomicCounter   = 10
	classStorageBuffer   = 12

	modeLocalSize   = 17
	modeLocalSizeID = 38

	builtInWorkgroupSize BuiltIn = 25
)

// floatNames maps an FP Encoding to GLSL's name for it.
var floatNames = map[uint32]string{0: "bfloat16_t", 4214: "floate4m3_t", 4215: "floate5m2_t"}

// stageOf maps an execution model to its stage.
func stageOf(model uint32) Stage {
	switch {
	case model <= 5:
		return 1 << model
	case model == 5267 || model == 5364:
		return Task
	case model == 5268 || model == 5365:
		return Mesh
	case model >= 5313 && model <= 5318:
		return [...]Stage{RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable}[model-5313]
	}
	return 0
}
