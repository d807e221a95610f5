package sprite

import (
	"errors"
	"fmt"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/crew"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/shelf"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/tracked"
	"github.com/ingot3d/ingot/render/internal/vk"
)

const (
	batchSize  = 256  // sprites to an instance
	sharedSort = 4096 // sprites that are worth a goroutine to sort
)

// Store holds a device's copies of layers.
type Store struct {
	dev     *gpu.Device
	crew    *crew.Crew
	copies  map[*life]*layerCopy
	atlas   atlas
	sampler vk.Sampler
	indices gpu.Buffer // of one batch; empty until a layer is drawn

	unsorted sorts
	upload   tracked.Upload
}

type sorts []*Columns

// Do sorts one layer.
func (s *sorts) Do(i int) { (*s)[i].Sort() }

// NewStore returns an empty store.
func NewStore(d *gpu.Device, textures *texture.Store, c *crew.Crew) *Store {
	return &Store{dev: d, crew: c, copies: map[*life]*layerCopy{}, atlas: atlas{textures: textures}, indices: gpu.Buffer{Usage: vk.BUFFER_USAGE_INDEX_BUFFER_BIT}}
}

// Close releases every copy, and the atlas.
func (s *Store) Close() {
	for _, c := range s.copies {
		c.free(&s.atlas, s.dev)
	}
	s.dev.FreeImage(s.atlas.pages)
	s.dev.Free(&s.indices)
	s.copies, s.atlas = nil, atlas{}
}

// Size returns the number of layers that have copies, and the size of the atlas.
func (s *Store) Size() (layers int, atlas shelf.Size) { return len(s.copies), s.atlas.packer.Size() }

// Vacate has an empty layer give up its images.
func (s *Store) Vacate(l *Columns) {
	if c := s.copies[l.life]; c != nil {
		c.catchUp(l)
		c.releaseImages(l, &s.atlas)
	}
}

// Age counts frames, and releases the copies of layers that are gone and the images that have long been unused.
func (s *Store) Age(frames int) {
	for life, c := range s.copies {
		if life.ended.Load() {
			c.free(&s.atlas, s.dev)
			delete(s.copies, life)
		}
	}
	s.atlas.frame += frames - 1
	s.atlas.beginFrame(s.dev)
}

// start makes what every layer needs, for the first frame that has one.
func (s *Store) start() (err error) {
	if s.indices.Handle != 0 {
		return nil
	}
	if s.sampler, err = s.dev.Sampler(gpu.SamplerOptions{
		Mag: vk.FILTER_LINEAR, Min: vk.FILTER_LINEAR, WrapU: vk.SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, WrapV: vk.SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
	}); err != nil {
		return err
	}
	var indices []uint16
	for i := uint16(0); i < 4*batchSize; i += 4 {
		indices = append(indices, i, i+1, i+2, i+2, i+1, i+3)
	}
	if err = s.dev.Replace(&s.indices, gpu.Bytes(indices)); err != nil {
		s.dev.Free(&s.indices)
	}
	return err
}

// Upload sends what has changed in all of a frame's layers. After an error, the changes are still marked for the next frame.
func (s *Store) Upload(layers []*Columns) error {
	if len(layers) == 0 {
		return nil
	}
	if err := s.start(); err != nil {
		return err
	}
	s.sort(layers)
	for _, l := range layers {
		if s.copies[l.identity()] == nil {
			s.copies[l.life] = newLayerCopy()
		}
		s.copies[l.life].catchUp(l)
	}
	err := errAtlasReset
	for errors.Is(err, errAtlasReset) {
		err = s.placeImages(layers)
	}
	if s.atlas.settle(s.dev); err != nil {
		return err
	}
	return s.send(layers)
}

func (s *Store) send(layers []*Columns) error {
	defer s.upload.Reset()
	for _, l := range layers {
		c := s.copies[l.life]
		for i, source := range c.sources(l) {
			if err := s.upload.Add(s.dev, &c.buffers[i], source); err != nil {
				return l.Blame(err)
			}
		}
	}
	if err := s.upload.Send(s.dev, s.crew); err != nil {
		return err
	}
	for _, l := range layers {
		s.copies[l.life].settle(l)
	}
	return nil
}

func (s *Store) sort(layers []*Columns) {
	for _, l := range layers {
		if l.Count < sharedSort {
			l.Sort()
		} else if l.needsSorting() {
			s.unsorted = append(s.unsorted, l)
		}
	}
	s.crew.Run(&s.unsorted, len(s.unsorted))
	clear(s.unsorted)
	s.unsorted = s.unsorted[:0]
}

// placeImages has every layer release before any acquires, so that nothing written in a frame is evicted in it.
func (s *Store) placeImages(layers []*Columns) error {
	for _, l := range layers {
		s.copies[l.life].releaseImages(l, &s.atlas)
	}
	for _, l := range layers {
		if err := s.copies[l.life].acquireImages(l, &s.atlas, s.dev); err != nil {
			return l.Blame(err)
		}
	}
	if s.atlas.pages == nil { // the shaders need something bound
		return s.atlas.grow(s.dev, 1, 1)
	}
	return nil
}

// Refresh copies an image's pixels again, if the atlas has it.
func (s *Store) Refresh(img *asset.Image) error {
	e := s.atlas.entries[img]
	if e == nil {
		return nil
	}
	if e.size != image.Pt(img.Width, img.Height) {
		return fmt.Errorf("image %q was %d x %d pixels when a sprite showed it, and cannot change its size; give the sprites a new image", img.Name, e.size.X, e.size.Y)
	}
	defer s.atlas.settle(s.dev)
	return s.atlas.write(s.dev, e)
}

// ShowTargets adds the copies that give sprites the latest pictures of the targets which their images stand for.
func (s *Store) ShowTargets(g *graph.Graph) {
	for img, t := range s.atlas.textures.StandIns() {
		if e := s.atlas.entries[img]; e != nil && e.users > 0 && e.drawn != t.Drawn {
			g.Convert("layers", g.Import(t.Image), g.Import(s.atlas.pages), e.patch())
			e.drawn = t.Drawn
		}
	}
}

// ForgetTargets follows a frame that failed, and so may not have made those copies.
func (s *Store) ForgetTargets() {
	for img := range s.atlas.textures.StandIns() {
		if e := s.atlas.entries[img]; e != nil {
			e.drawn = 0
		}
	}
}

// Draw binds a program's inputs to an uploaded layer, and draws its sprites.
func (s *Store) Draw(l *Columns, p *program.Program, in *program.Inputs) error {
	d := s.dev
	for i := range layerBuffers {
		in[host.SpritePositions+host.Input(i)] = s.copies[l.life].buffers[i].Whole()
	}
	in[host.SpritePages] = gpu.Resource{View: s.atlas.pages.View, Sampler: s.sampler}
	if err := p.BindInputs(in); err != nil {
		return err
	}
	d.VK.CmdBindIndexBuffer(d.Cmd, s.indices.Handle, 0, vk.INDEX_TYPE_UINT16)
	d.DrawIndexed(vk.DrawIndexedIndirectCommand{IndexCount: uint32(6 * min(l.Count, batchSize)), InstanceCount: uint32((l.Count + batchSize - 1) / batchSize)})
	return nil
}
