package sprite

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/tracked"
)

// ImageTable numbers the images that a layer's sprites use, from 1. Zero is no image.
type ImageTable struct {
	slots   tracked.Array[*asset.Image] // nil where free
	uses    []int32
	numbers map[*asset.Image]uint32
	free    []uint32
	longest int    // of the sides of all the images that it has had
	last    uint32 // the answer before, which a run of like sprites repeats
	unused  bool   // a slot may hold an image that has no uses
	sweepAt int    // the number of slots at which to look for those
}

// At returns the image with a number, or nil.
func (t *ImageTable) At(n uint32) *asset.Image {
	if int(n) < len(t.slots.Items) {
		return t.slots.Items[n]
	}
	return nil
}

// Use counts one more use of an image and returns its number, which is often the guess.
func (t *ImageTable) Use(img *asset.Image, guess uint32) uint32 {
	if img == nil {
		return 0
	}
	if t.At(guess) != img {
		guess = t.find(img)
	}
	t.uses[guess]++
	return guess
}

func (t *ImageTable) find(img *asset.Image) uint32 {
	if t.At(t.last) != img {
		if t.last = t.numbers[img]; t.last == 0 {
			t.last = t.insert(img)
		}
	}
	return t.last
}

func (t *ImageTable) insert(img *asset.Image) uint32 {
	if t.numbers == nil {
		t.numbers = map[*asset.Image]uint32{}
	}
	if len(t.free) == 0 && len(t.uses) >= t.sweepAt { // for a layer that nothing draws
		t.sweep()
		t.sweepAt = 2*len(t.numbers) + 16
	}
	n := uint32(max(len(t.uses), 1))
	if last := len(t.free) - 1; last >= 0 {
		n, t.free = t.free[last], t.free[:last]
	} else {
		t.uses = tracked.Lengthened(t.uses, int(n)+1)
	}
	t.slots.Set(int(n), img)
	t.numbers[img], t.longest = n, max(t.longest, img.Width, img.Height)
	return n
}

// Drop ends a use.
func (t *ImageTable) Drop(n uint32) {
	if n != 0 {
		t.uses[n]--
		t.unused = t.unused || t.uses[n] == 0
	}
}

// DropAll leaves the images that were in use their numbers, as the next sprites are likely to want them.
func (t *ImageTable) DropAll() {
	t.sweep()
	clear(t.uses)
	t.unused, t.sweepAt = true, 2*len(t.numbers)+16
}

// sweep frees the slots that have no uses.
func (t *ImageTable) sweep() {
	if !t.unused {
		return
	}
	for n, img := range t.slots.Items {
		if img != nil && t.uses[n] == 0 {
			delete(t.numbers, img)
			t.slots.Set(n, nil)
			t.free = append(t.free, uint32(n))
		}
	}
	t.unused = false
}

// Len returns the length of the table.
func (t *ImageTable) Len() int { return len(t.uses) }
