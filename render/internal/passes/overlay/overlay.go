// Package overlay draws an immediate-mode GUI's triangles.
package overlay

import (
	"cmp"
	_ "embed"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../../cmd/ingot-shader overlay.glsl
//go:embed overlay.shader
var shader []byte

var kernel = program.NewKernel(shader, program.Mirrored[block]("Overlay"), program.Named("OverlayVertices"), program.Named("source"))

type block struct{ size math32.Vector2 }

const (
	// Format holds sRGB without the device knowing, so that it blends the numbers as they are.
	Format = vk.FORMAT_R8G8B8A8_UNORM
	// imageLife is how many frames the copy of an image outlasts its use.
	imageLife = 120
)

// Batch is render.OverlayBatch.
type Batch struct {
	Count    int
	Clip     opt.Value[image.Rectangle]
	Image    *asset.Image
	Revision int
}

// Pass holds the copies of the images, and a frame's batches.
type Pass struct {
	programs *program.Cache
	textures *texture.Store
	images   map[*asset.Image]*heldImage
	frames   int

	batches                  []batch
	whole                    image.Rectangle
	block, vertices, indices gpu.Resource
}

type heldImage struct {
	texture        *texture.Texture
	revision, used int
}

type batch struct {
	count int
	clip  opt.Value[image.Rectangle]
	image *heldImage
}

// New returns a pass with no images.
func New(programs *program.Cache, textures *texture.Store) *Pass {
	return &Pass{programs: programs, textures: textures, images: map[*asset.Image]*heldImage{}}
}

// BeginFrame drops the last frame's batches, and the images that have long been unused.
func (p *Pass) BeginFrame() {
	p.frames, p.batches = p.frames+1, p.batches[:0]
	for img, held := range p.images {
		if p.frames-held.used > imageLife {
			held.texture.Close()
			delete(p.images, img)
		}
	}
}

// Close releases the images.
func (p *Pass) Close() {
	for _, held := range p.images {
		held.texture.Close()
	}
}

// Append adds a batch, and uploads its image if that is new or has changed.
func (p *Pass) Append(b Batch) (err error) {
	img := cmp.Or(b.Image, texture.White)
	held := p.images[img]
	if held == nil {
		held = new(heldImage)
		held.texture, err = p.textures.New(img, true, texture.Sampling(asset.Sampler{NoMipmaps: true, WrapU: asset.WrapClamp, WrapV: asset.WrapClamp}))
	} else if held.used != p.frames && held.revision != b.Revision {
		err = held.texture.Update(img)
	}
	if err != nil {
		return err
	}
	if held.used != p.frames {
		held.revision, held.used, p.images[img] = b.Revision, p.frames, held
	}
	p.batches = append(p.batches, batch{b.Count, b.Clip, held})
	return nil
}

// Add draws the batches over an image.
func (p *Pass) Add(g *graph.Graph, to graph.Image, vertices []byte, indices []uint32) {
	if len(indices) == 0 {
		return
	}
	var err error
	p.whole, p.block = image.Rectangle{Max: g.Size(to)}, graph.Stage(g, &block{fullscreen.Size(g.Size(to))})
	if p.indices, err = g.Device.Stage(gpu.Bytes(indices)); err == nil {
		p.vertices, err = g.Device.Stage(vertices)
	}
	g.Fail(err)
	g.Add("overlay", p).Color = graph.Attachment{Image: to, Load: gpu.Keep}
}

// Record implements [graph.Step].
func (p *Pass) Record(g *graph.Graph) error {
	d, key := g.Device, program.Triangles(program.Target{Color: Format}, material.State{Blend: material.BlendPremultiplied})
	d.VK.CmdBindIndexBuffer(d.Cmd, p.indices.Buffer, p.indices.Offset, vk.INDEX_TYPE_UINT32)
	var bound *heldImage
	first := 0
	for _, b := range p.batches {
		if clip := b.clip.Or(p.whole).Intersect(p.whole); b.count > 0 && !clip.Empty() {
			if b.image != bound {
				bound = b.image
				if err := p.programs.BindKernel(kernel, key, nil, p.block, p.vertices, bound.texture.Resource()); err != nil {
					return err
				}
			}
			d.Clip(clip)
			d.DrawIndexed(vk.DrawIndexedIndirectCommand{IndexCount: uint32(b.count), InstanceCount: 1, FirstIndex: uint32(first)})
		}
		first += b.count
	}
	return nil
}
