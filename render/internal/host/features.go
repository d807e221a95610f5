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

// NormalsConstant is the id of ingotNormalsPass_.
const NormalsConstant = 2000

// The features of a layer's shader, as in ingot/sprite_.glsl. They take the place of the others.
const (
	BlendsSRGB  Features = 1 << iota
	HasHeadroom          // its colours may exceed 1
	IsLit
)

// FeaturesConstant returns the id of the constant that takes a kind's features: ingotFeatures_ or ingotSpriteFeatures_.
func (k Kind) FeaturesConstant() uint32 {
	if k == Sprites {
		return 2002
	}
	return 2001
}
