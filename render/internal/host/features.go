package host

// Features is a set of the lighting's optional parts, as in ingot/features_.glsl. It is a specialization
// constant, so a pipeline has no code for those that its view lacks.
type Features uint8

// The features.
const (
	WithLampShadows Features = 1 << iota
	WithProbes
	WithReflections
	WithOcclusion
	WithAir // fog that is more than one colour and one density
)

// The ids of ingotNormalsPass_ and ingotFeatures_.
const (
	NormalsConstant  = 2000
	FeaturesConstant = 2001
)
