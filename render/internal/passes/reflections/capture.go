package reflections

import (
	_ "embed"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../../cmd/ingot-shader prefilter.glsl
//go:embed prefilter.shader
var prefilterShader []byte

//go:generate go run ../../../cmd/ingot-shader limit.glsl
//go:embed limit.shader
var limitShader []byte

var (
	prefilterKernel = program.NewKernel(prefilterShader, program.Mirrored[prefilterBlock]("Prefilter"), program.Named("source"))
	limitKernel     = program.NewKernel(limitShader, program.Mirrored[limitBlock]("Limit"), program.Named("source"))
)

type limitBlock struct{ brightest float32 }

type prefilterBlock struct {
	side, roughness float32
	samples         uint32
}

const (
	// FaceSide is that of each of a capture's six views, in pixels.
	FaceSide  = 128
	mapSide   = 256
	brightest = 32 // times the light that is exposed as white
)

// samples are for each of a map's levels, which ingot/reflections_.glsl counts too.
var samples = [...]uint32{1, 32, 64, 128, 256}

// Face returns the rotation of the camera for one of the six views.
func (s *Shot) Face(i int) math32.Quaternion {
	forward := [...]math32.Vector3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: -1}, {Z: 1}}[i]
	up := [...]math32.Vector3{{Y: 1}, {Y: 1}, {Z: 1}, {Z: -1}, {Y: 1}, {Y: 1}}[i]
	return s.Rotation.Mul(math32.QuatLookAt(forward, up))
}

func (s *Store) makeImages(d *gpu.Device) (err error) {
	if s.cube == nil {
		s.cube, err = d.NewImage(gpu.ImageOptions{
			Width: FaceSide, Height: FaceSide, Shape: gpu.Cube, Layers: 6, Levels: d.MipLevels(texture.LightFormat, FaceSide, FaceSide), Format: texture.LightFormat,
			Usage: vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT | vk.IMAGE_USAGE_TRANSFER_DST_BIT,
		})
	}
	if s.maps == nil && err == nil {
		s.maps, err = d.NewImage(gpu.ImageOptions{
			Width: mapSide, Height: mapSide, Shape: gpu.Array, Layers: mostProbes, Levels: uint32(len(samples)), Format: texture.LightFormat,
			Usage: vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
		})
	}
	return err
}

// Filter adds the passes that make a layer from the light of its six views, of which v is one.
func (s *Store) Filter(g *graph.Graph, v *view.View, l *Layer, faces [6]graph.Image) {
	const name = "reflections"
	if err := s.makeImages(g.Device); err != nil {
		g.Fail(err)
		return
	}
	cube, maps := g.Import(s.cube), g.Import(s.maps)
	limit := graph.Stage(g, &limitBlock{brightest / max(v.Frame.Exposure, 1e-6)})
	for i, face := range faces {
		fullscreen.Add(g, v.Programs, fullscreen.Pass{
			Name: name, Kernel: limitKernel, To: graph.Attachment{Image: cube, Layer: uint32(i)}, Block: limit, Sources: [2]graph.Image{face},
		})
	}
	g.Add(name, graph.Keep(g, mipmapStep{s.cube})).Transfer(0, cube)
	for level, n := range samples {
		fullscreen.Add(g, v.Programs, fullscreen.Pass{
			Name: name, Kernel: prefilterKernel, To: graph.Attachment{Image: maps, Level: uint32(level), Layer: l.index},
			Block:   graph.Stage(g, &prefilterBlock{float32(int(mapSide) >> level), float32(level) / float32(len(samples)-1), n}),
			Texture: gpu.Resource{View: s.cube.View, Sampler: v.Inputs[host.LinearSampler].Sampler},
		})
	}
	l.captured, l.stale = s.frame, false
	s.Drawn++
}

type mipmapStep struct{ cube *gpu.Image }

func (s *mipmapStep) Record(g *graph.Graph) error {
	g.Device.MakeMipmaps(s.cube)
	return nil
}
