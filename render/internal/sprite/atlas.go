package sprite

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math/bits"
	"sync"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/shelf"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/vk"
)

const (
	// Pages double between these sides, and past the second only for an image that needs it.
	// As powers of two, they let a sample fall exactly on a pixel's middle.
	firstPageSide, usualPageSide = 256, 2048

	// An image that no sprite uses is kept in case it comes back: for keptFrames at most, and for
	// sparedFrames even if the atlas must grow, as long as such images stay within sparedPixels.
	keptFrames, sparedFrames, sparedPixels = 1800, 120, 4 << 20
)

// atlas is the texture array that holds the images of all layers, with premultiplied alpha.
type atlas struct {
	textures *texture.Store
	pages    *gpu.Image
	packer   shelf.Packer
	entries  map[*asset.Image]*atlasEntry
	least    shelf.Size // what the next pages must measure

	oldest, newest     *atlasEntry // of those with no users
	pixels, idle, peak int         // in all entries, in those with no users, and the most since the last reset
	frame              int
	written            bool // since the pages were last ready to sample
	epoch              int  // counts resets, which end every entry
}

type atlasEntry struct {
	shelf.Place
	image        *asset.Image
	size         image.Point
	drawn        int // the picture that it holds, of the target that the image stands for
	pixels       int
	users        int
	idleSince    int
	older, newer *atlasEntry
}

// errAtlasReset means that every layer must ask for its images again.
var errAtlasReset = errors.New("the atlas was reset")

// beginFrame lets go of what has long been unused, and starts again if that leaves the pages nearly empty.
func (a *atlas) beginFrame(d *gpu.Device) {
	for a.frame++; a.oldest != nil && a.frame-a.oldest.idleSince > keptFrames; {
		a.evict(a.oldest)
	}
	if a.peak > firstPageSide*firstPageSide && a.pixels < a.peak/8 {
		a.reset(d, shelf.Size{})
	}
}

func (a *atlas) reset(d *gpu.Device, least shelf.Size) {
	d.FreeImage(a.pages)
	*a = atlas{textures: a.textures, least: least, frame: a.frame, epoch: a.epoch + 1}
}

// acquire returns the entry for an image, which it uploads if it is new.
func (a *atlas) acquire(d *gpu.Device, img *asset.Image) (*atlasEntry, error) {
	if e := a.entries[img]; e != nil {
		if e.users++; e.users == 1 {
			a.unlink(e)
		}
		return e, nil
	}
	if err := img.Validate(); err != nil {
		return nil, err
	}
	e, err := a.insert(d, img)
	if err != nil {
		return nil, fmt.Errorf("image %q: %w", img.Name, err)
	}
	return e, nil
}

func (a *atlas) insert(d *gpu.Device, img *asset.Image) (*atlasEntry, error) {
	if img.Format != asset.RGBA8 && a.textures.TargetFor(img) == nil {
		return nil, errors.New("it holds floats, but a sprite's image must be RGBA8")
	}
	if limit := int(d.Limits.MaxImageDimension2D); max(img.Width, img.Height) > limit {
		return nil, fmt.Errorf("%d x %d pixels: %s takes sides of 1 to %d", img.Width, img.Height, d.Name, limit)
	}
	place, err := a.findRoom(d, img.Width, img.Height)
	if err != nil {
		return nil, err
	}
	e := &atlasEntry{Place: place, image: img, size: image.Pt(img.Width, img.Height), pixels: img.Width * img.Height, users: 1}
	if err := a.write(d, e); err != nil {
		a.packer.Give(place)
		return nil, err
	}
	if a.entries == nil {
		a.entries = map[*asset.Image]*atlasEntry{}
	}
	a.entries[img] = e
	a.pixels += e.pixels
	a.peak = max(a.peak, a.pixels)
	return e, nil
}

func (e *atlasEntry) patch() gpu.Patch {
	return gpu.Patch{X: e.X, Y: e.Y, Width: e.size.X, Height: e.size.Y, Layer: e.Page}
}

// write sends an entry's pixels. Floats only stand for a target, and are black without it.
func (a *atlas) write(d *gpu.Device, e *atlasEntry) error {
	memory, staged, err := d.Scratch(4 * e.pixels)
	if err != nil {
		return err
	}
	if e.drawn = 0; e.image.Format == asset.RGBA8 {
		premultiply(memory, e.image.Pix)
	} else {
		clear(memory)
	}
	d.WritePatch(a.pages, e.patch(), staged)
	a.written = true
	return nil
}

// settle leaves the pages ready to sample.
func (a *atlas) settle(d *gpu.Device) {
	if a.written {
		d.Rest(a.pages)
		a.written = false
	}
}

func (a *atlas) findRoom(d *gpu.Device, width, height int) (shelf.Place, error) {
	for {
		if place, ok := a.packer.Take(width, height); ok {
			return place, nil
		}
		if e := a.oldest; e != nil && (a.idle > sparedPixels || a.frame-e.idleSince > sparedFrames) {
			a.evict(e)
		} else if err := a.grow(d, width, height); err != nil {
			if a.oldest == nil {
				return shelf.Place{}, err
			}
			for a.oldest != nil {
				a.evict(a.oldest)
			}
		}
	}
}

// grow makes more room, for an image of the given size.
func (a *atlas) grow(d *gpu.Device, width, height int) error {
	now := a.packer.Size()
	side := func(sides ...int) int {
		n := firstPageSide
		for _, s := range sides {
			n = max(n, 1<<bits.Len(uint(max(s, 1)-1)))
		}
		return min(n, int(d.Limits.MaxImageDimension2D))
	}
	next := shelf.Size{Width: side(width, now.Width, a.least.Width), Height: side(height, now.Height, a.least.Height), Pages: max(now.Pages, 1)}
	switch {
	case next != now && now.Pages > 1: // or every page would grow, for the sake of one image
		a.reset(d, next)
		return errAtlasReset
	case next != now:
	case now.Height < min(now.Width, usualPageSide):
		next.Height *= 2
	case now.Width < usualPageSide:
		next.Width *= 2
	case now.Pages == int(d.Limits.MaxImageArrayLayers):
		return fmt.Errorf("%w: the layers' images fill all %d pages that %s allows", gpu.ErrOutOfMemory, now.Pages, d.Name)
	default:
		next.Pages = min(now.Pages+(now.Pages+1)/2, int(d.Limits.MaxImageArrayLayers))
	}
	pages, err := d.NewImage(gpu.ImageOptions{
		Width: next.Width, Height: next.Height, Shape: gpu.Array, Layers: uint32(next.Pages), Format: vk.FORMAT_R8G8B8A8_SRGB,
		Usage: vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT | vk.IMAGE_USAGE_TRANSFER_DST_BIT,
	})
	if err != nil {
		a.least = shelf.Size{} // the image that wanted it may be withdrawn
		return err
	}
	if a.pages != nil {
		d.CopyLayers(a.pages, pages)
		d.FreeImage(a.pages)
	}
	a.pages, a.written = pages, true
	a.packer.Grow(next)
	return nil
}

func (a *atlas) release(e *atlasEntry) {
	if e.users--; e.users > 0 {
		return
	}
	if e.older, e.idleSince = a.newest, a.frame; a.newest != nil {
		a.newest.newer = e
	}
	a.oldest, a.newest = cmp.Or(a.oldest, e), e
	a.idle += e.pixels
}

func (a *atlas) unlink(e *atlasEntry) {
	if e.older != nil {
		e.older.newer = e.newer
	} else {
		a.oldest = e.newer
	}
	if e.newer != nil {
		e.newer.older = e.older
	} else {
		a.newest = e.older
	}
	e.older, e.newer = nil, nil
	a.idle -= e.pixels
}

func (a *atlas) evict(e *atlasEntry) {
	a.unlink(e)
	a.packer.Give(e.Place)
	a.pixels -= e.pixels
	delete(a.entries, e.image)
}

// premultiplied holds, by alpha and sRGB value, the sRGB of their product in linear light.
var premultiplied = sync.OnceValue(func() *[256][256]byte {
	var table [256][256]byte
	for value := range 256 {
		light := math32.Hex(uint32(value))
		for alpha := range 256 {
			table[alpha][value] = byte(light.Scale(float32(alpha) / 255).Hex())
		}
	}
	return &table
})

// premultiply lets filtering weigh each pixel by its alpha, so that the colour of unseen ones leaves no fringe.
func premultiply(to, from []byte) {
	table := premultiplied()
	for ; len(from) >= 4; to, from = to[4:], from[4:] {
		by := &table[from[3]]
		binary.LittleEndian.PutUint32(to, uint32(by[from[0]])|uint32(by[from[1]])<<8|uint32(by[from[2]])<<16|uint32(from[3])<<24)
	}
}
