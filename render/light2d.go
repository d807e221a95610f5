package render

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/passes/lights2d"
)

// Lighting2D is what multiplies the colours of layers that are [LayerOptions.Lit]. It is in the 2D world, and falls on a layer
// with parallax, or on the screen, where it is seen. The slices are read during the call. The zero value is darkness.
type Lighting2D struct {
	Ambient math32.Color // reaches everywhere; white leaves a sprite as it is
	Lights  []Light2D    // any number; those out of view cost a test each
	Edges   []ShadowEdge // each is tested against each light in view, so leave out those that are far away
}

// Light2D is a point or cone light. At a share x of its range it gives Color × Intensity × (1 - x)².
// Lengths are in the world's units. One that is not finite gives no light.
type Light2D struct {
	Position  math32.Vector2
	Color     opt.Value[math32.Color] // linear; unset means white
	Intensity opt.Value[float32]      // unset means 1
	Range     float32                 // where it has faded to nothing
	Height    float32                 // over the layers: a low light brings out normal maps more. 0 means a quarter of Range

	// With an OuterAngle it is a cone about Direction, which is in radians anticlockwise from +X.
	// It fades from InnerAngle to OuterAngle, which are in radians from that axis.
	Direction, InnerAngle, OuterAngle float32

	NoShadow bool
	Radius   float32 // of the source: a larger one has softer shadows. 0 means a fortieth of Range
}

// ShadowEdge is a part of a solid's outline, which has the solid on its left: an outline runs
// anticlockwise. It stops light that comes from its right, so a light inside a solid shines out.
type ShadowEdge struct {
	From, To math32.Vector2
	// Rim is how far light goes into the solid, fading. With infinity all of the solid is lit. None comes out of its other side.
	Rim float32
}

func (l *Light2D) inPicture(v layerView) lights2d.Light {
	scale, axis := v.right.Length(), math32.Vec2(1, 0)
	if l.OuterAngle != 0 {
		axis = axis.Rotate(l.Direction)
	}
	return lights2d.Light{
		Position: v.toScreen(l.Position), Color: l.Color.Or(math32.RGB(1, 1, 1)).Scale(l.Intensity.Or(1)),
		Range: scale * l.Range, Height: scale * cmp.Or(l.Height, l.Range/4), Radius: scale * cmp.Or(l.Radius, l.Range/40), Shadow: !l.NoShadow,
		Direction: math32.Vec2(axis.Dot(v.right), axis.Dot(v.down)).Scale(1 / scale), InnerAngle: l.InnerAngle, OuterAngle: l.OuterAngle,
	}
}

// inPicture swaps the ends, as the picture's Y is down.
func (e *ShadowEdge) inPicture(v layerView) lights2d.Edge {
	return lights2d.Edge{From: v.toScreen(e.To), To: v.toScreen(e.From), Rim: e.Rim * v.right.Length()}
}
