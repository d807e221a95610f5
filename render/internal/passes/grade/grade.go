// Package grade changes the colours of a tone-mapped picture by a look-up table.
package grade

import (
	_ "embed"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
)

//go:generate go run ../../../cmd/ingot-shader grade.glsl
//go:embed grade.shader
var shader []byte

var kernel = program.NewKernel(shader, program.Mirrored[block]("Grade"), program.Mirrored[math32.Vector4]("Entries.entries"), program.Named("source"))

type block struct {
	curveMin  math32.Vector3
	curveSize int32
	curveMax  math32.Vector3
	gridSize  int32
	gridMin   math32.Vector3
	strength  float32
	gridMax   math32.Vector3
	_         float32
}

// Table is a colour table on the GPU, and a copy for pictures of one colour.
type Table struct {
	data    asset.ColorTable
	entries gpu.Buffer
}

// NewTable copies a valid table, and starts building the pipeline.
func NewTable(g *graph.Graph, programs *program.Cache, data *asset.ColorTable) (*Table, error) {
	d, t := g.Device, &Table{data: *data, entries: gpu.StorageBuffer(gpu.OnDevice)}
	all := slices.Concat(data.Curve.Entries, data.Grid.Entries)
	t.data.Curve.Entries, t.data.Grid.Entries = all[:data.Curve.Size], all[data.Curve.Size:]
	const entrySize = 16
	memory, staged, err := d.Scratch(entrySize * max(len(all), 1))
	if err == nil {
		err = d.Allocate(&t.entries, len(memory))
	}
	if err != nil {
		return nil, err
	}
	to := gpu.View[math32.Vector4](memory)
	for i, e := range all {
		to[i] = math32.Vec4(e.X, e.Y, e.Z, 0)
	}
	g.BeginUploads()
	d.Copy(&t.entries, 0, staged)
	if err := d.SubmitIfFull(); err != nil {
		t.Close(d)
		return nil, err
	}
	programs.WarmKernel(kernel, fullscreen.Key(texture.PictureFormat))
	return t, nil
}

// Close releases the table.
func (t *Table) Close(d *gpu.Device) { d.Free(&t.entries) }

// Options describes a grade. With no table there is none.
type Options struct {
	Table    *Table
	Strength float32 // up to 1
}

// Add draws a picture, graded, to an image of the same size.
func Add(g *graph.Graph, programs *program.Cache, o Options, picture, to graph.Image) {
	curve, grid := &o.Table.data.Curve, &o.Table.data.Grid
	fullscreen.Add(g, programs, fullscreen.Pass{
		Name: "grade", Kernel: kernel, To: graph.Attachment{Image: to}, Texture: o.Table.entries.Whole(), Sources: [2]graph.Image{picture},
		Block: graph.Stage(g, &block{
			curveMin: curve.Min, curveMax: curve.Max, curveSize: int32(curve.Size),
			gridMin: grid.Min, gridMax: grid.Max, gridSize: int32(grid.Size), strength: o.Strength,
		}),
	})
}

// Apply is grade.glsl for one linear colour.
func (o Options) Apply(c math32.Vector3) math32.Vector3 {
	if o.Table == nil {
		return c
	}
	shown := eachChannel(c, encode)
	graded := eachChannel(o.Table.data.Apply(shown), func(x float64) float64 { return x })
	return eachChannel(shown.Lerp(graded, o.Strength), decode)
}

// eachChannel clamps each from 0 to 1 first.
func eachChannel(c math32.Vector3, f func(float64) float64) math32.Vector3 {
	of := func(x float32) float32 { return float32(f(float64(min(max(x, 0), 1)))) }
	return math32.Vec3(of(c.X), of(c.Y), of(c.Z))
}

func encode(x float64) float64 {
	if x > 0.0031308 {
		return 1.055*math.Pow(x, 1/2.4) - 0.055
	}
	return 12.92 * x
}

func decode(x float64) float64 {
	if x > 0.04045 {
		return math.Pow((x+0.055)/1.055, 2.4)
	}
	return x / 12.92
}
