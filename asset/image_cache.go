package asset

import (
	"crypto/sha256"
	"runtime"
	"sync"
	"weak"

	"github.com/ingot3d/ingot/asset/internal/imageheader"
)

// ImageCache lets loads share their images. Those with the same bytes, in files
// of any name or inside models, are decoded once and are one [Image], which has
// the name that it was first given and must not be changed.
//
// It keeps no image alive. The zero value is empty, and any number of loads may
// use one at once.
type ImageCache struct {
	mutex  sync.Mutex
	images map[imageKey]cachedImage
}

// imageKey is all that decides an image's pixels.
type imageKey struct {
	sum         [sha256.Size]byte
	orientation imageheader.Orientation
	packedWidth int // if the sum is of pixels that were packed, and not of a file
}

type cachedImage struct {
	image weak.Pointer[Image]
	// turn holds a value while a load fills in the pixels, or looks for them. It is a
	// channel so that a load which is cancelled need not wait.
	turn chan struct{}
}

// share returns the image that c has for a key, which is img if it had none.
func (c *ImageCache) share(key imageKey, img *Image) (*Image, chan struct{}) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if shared := c.images[key].image.Value(); shared != nil {
		return shared, c.images[key].turn
	}
	if c.images == nil {
		c.images = map[imageKey]cachedImage{}
	}
	c.images[key] = cachedImage{weak.Make(img), make(chan struct{}, 1)}
	runtime.AddCleanup(img, c.forget, key)
	return img, c.images[key].turn
}

func (c *ImageCache) forget(key imageKey) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.images[key].image.Value() == nil {
		delete(c.images, key)
	}
}

// sharePacked returns the one image with the pixels of img. The cache may be nil.
func (c *ImageCache) sharePacked(img *Image) *Image {
	if c != nil {
		img, _ = c.share(imageKey{sum: sha256.Sum256(img.Pix), packedWidth: img.Width}, img)
	}
	return img
}
