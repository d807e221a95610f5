// Package tonemap turns a view's light into colours that a display can show.
package tonemap

import (
	_ "embed"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
)

//go:generate go run ../../../cmd/ingot-shader tonemap.glsl
//go:embed tonemap.shader
var shader []byte

var kernel = program.NewKernel(shader, program.Mirrored[block]("Tone"), program.Named("source"), program.Named("second"))

type block struct {
	size     math32.Vector2
	exposure float32
	mode     uint32
	bloom    float32
}

// Curve is render.ToneMap.
type Curve uint8

// The curves.
const (
	Neutral Curve = iota
	None
	ACES
)

// Options says how light becomes a picture.
type Options struct {
	Exposure float32
	Curve    Curve
	Bloom    float32 // the share that comes from the glow
}

// Add draws light, and its glow, to an image of any size.
func Add(g *graph.Graph, programs *program.Cache, o Options, light, glow, to graph.Image) {
	fullscreen.Add(g, programs, fullscreen.Pass{
		Name: "tone map", Kernel: kernel, To: graph.Attachment{Image: to}, Sources: [...]graph.Image{light, glow},
		Block: graph.Stage(g, &block{fullscreen.Size(g.Size(to)), o.Exposure, uint32(o.Curve), o.Bloom}),
	})
}

// Warm starts building the pipeline for a picture.
func Warm(programs *program.Cache) {
	programs.WarmKernel(kernel, fullscreen.Key(texture.PictureFormat))
	programs.WarmKernel(kernel, fullscreen.Key(texture.LightFormat)) // for an HDR target
}

// Apply is tonemap.glsl for one colour.
func (o Options) Apply(light math32.Color) math32.Vector3 {
	all := func(x float32) math32.Vector3 { return math32.Vec3(x, x, x) }
	c := math32.Vec3(light.R, light.G, light.B).Max(all(0)).Min(all(6e4)).Scale(o.Exposure)
	switch o.Curve {
	case Neutral:
		const fresnel, knee, desaturation = 0.04, 0.8 - 0.04, 0.15
		low := min(c.X, c.Y, c.Z, 2*fresnel)
		c = c.Sub(all(low - low*low/(4*fresnel)))
		high := max(c.X, c.Y, c.Z, knee)
		limited := 1 - (1-knee)*(1-knee)/(high+1-2*knee)
		c = all(limited).Lerp(c.Scale(limited/high), 1/(desaturation*(high-limited)+1))
	case ACES:
		c = c.Scale(0.6)
		c = c.Mul(c.Scale(2.51).Add(all(0.03))).Div(c.Mul(c.Scale(2.43).Add(all(0.59))).Add(all(0.14)))
	}
	return c.Max(all(0))
}
