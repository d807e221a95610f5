package host

import "github.com/ingot3d/ingot/math32"

// Cascades is how many shadow maps the sun has.
const Cascades = 3

// FrameBlock mirrors IngotFrame.
type FrameBlock struct {
	ShadowMatrices          [Cascades]math32.Matrix4
	CameraPosition          math32.Vector3
	Time                    float32
	ToSun                   math32.Vector3
	ShadowSide              float32
	SunLight                math32.Color
	Fog                     float32
	Sky                     math32.Color
	Width                   float32
	Ground                  math32.Color
	Height                  float32
	Background              math32.Color
	Exposure                float32
	Right                   math32.Vector3
	MapIntensity            float32
	Up                      math32.Vector3
	MapTurn                 float32
	Forward                 math32.Vector3
	Orthographic            uint32
	LightsNear, LightsScale float32
	LightWords, Slabs       uint32
}

// TimeMember is the place of time among the members of IngotFrame.
const TimeMember = 2

// ViewBlock mirrors IngotView.
type ViewBlock struct{ View, Projection, InverseView, InverseProjection math32.Matrix4 }

// PassBlock mirrors IngotPass.
type PassBlock struct{ ViewProjection math32.Matrix4 }

// Transform is an item of IngotTransforms: the first three rows of a matrix.
type Transform [12]float32

// TransformOf leaves out a matrix's last row.
func TransformOf(m *math32.Matrix4) Transform {
	return Transform{m[0], m[4], m[8], m[12], m[1], m[5], m[9], m[13], m[2], m[6], m[10], m[14]}
}

// Look mirrors an item of IngotLooks.
type Look struct {
	Tint, Glow math32.Color4
	User       math32.Vector4
}

// Light mirrors an item of IngotLights.
type Light struct {
	Position       math32.Vector3
	InverseRangeSq float32
	Color          math32.Color
	ConeOffset     float32
	Cone           math32.Vector3 // the axis, over the difference of the two angles' cosines
	_              float32
}

// LampShadow mirrors an item of IngotLampShadows.
type LampShadow struct {
	Right    math32.Vector3
	Strength float32
	Down     math32.Vector3
	Zoom     float32
	Axis     math32.Vector3
	HalfSide float32
	Middles  [6]uint32
	Slack    float32
	_        float32
}

// AirBlock mirrors the one item of IngotAir.
type AirBlock struct {
	Mirror                    math32.Vector4
	Falloff, Height, Sky, Far float32
}

// Reflection mirrors an item of IngotReflections.
type Reflection struct {
	ToBox    [3]math32.Vector4
	Extent   math32.Vector3
	PerBlend float32
	Eye      math32.Vector3
	Layer    float32
}

// ProbeGrid mirrors the one item of IngotProbeLayout.
type ProbeGrid struct {
	Origin               math32.Vector3
	PerMetre             float32
	Last                 math32.Vector3
	Bias                 float32
	Texel                math32.Vector2
	Row, Layer, RowShift uint32
	_                    [3]uint32
}

// ProbeWalls mirrors an item of IngotProbeWallList.
type ProbeWalls struct{ First, Last [4]uint32 }

// LayerBlock mirrors IngotSpriteLayer.
type LayerBlock struct {
	Eye, Middle, Right, Down       math32.Vector2
	Texel, YSign, Margin           float32
	Count, Batch                   uint32
	Sorted, Nearest, Premultiplied uint32
}

// SpriteTurn mirrors an item of IngotSpriteTurns.
type SpriteTurn struct{ Rotation, ScaleX, ScaleY float32 }

// SpriteLook mirrors an item of IngotSpriteLooks.
type SpriteLook struct {
	SourceMin, SourceMax, Size, Pivot math32.Vector2
	RedGreen, BlueAlpha               math32.Vector2
	Image, Flags                      uint32
}

// The bits of a SpriteLook's Flags, as in ingot/sprite_.glsl.
const (
	SpriteFlipX = 1 << iota
	SpriteFlipY
	SpriteHidden
	SpriteAdditive
	SpriteTrimmed
	SpriteHasPivot
	SpriteHasTint
)

// SpriteNormalsShift is where in those flags the number of the sprite's normal map is. It has 21 bits.
const SpriteNormalsShift = 7

// Normals returns the number of the normal map among its layer's images, or 0.
func (k *SpriteLook) Normals() uint32 { return k.Flags >> SpriteNormalsShift }

// SpriteTrim mirrors an item of IngotSpriteTrims, which is what most sprites lack.
type SpriteTrim struct {
	SliceMin, SliceMax, ClipMin, ClipMax math32.Vector2
	UserXY, UserZW                       math32.Vector2
	Radius, Outline                      float32
}

// SpriteImage mirrors an item of IngotSpriteImages.
type SpriteImage struct{ X, Y, Width, Height, Page uint32 }

// SpriteLightingBlock mirrors the one item of IngotSpriteLighting.
type SpriteLightingBlock struct {
	Ambient        math32.Color
	Columns, Words uint32
	_              [3]uint32
}

// SpriteLight mirrors an item of IngotSpriteLights.
type SpriteLight struct {
	Color                         math32.Color
	Range                         float32
	Position, Cone                math32.Vector2
	ConeOffset, PerHeight, Radius float32
	Sectors                       uint32
}

// SpriteEdge mirrors an item of IngotSpriteEdges.
type SpriteEdge struct {
	From, To         math32.Vector2
	Distance, PerRim float32
}
