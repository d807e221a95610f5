package source

import "fmt"

// Geometry may be decoded up to freeBytes, plus expansion for each byte read.
// Honest files stay far below that; without it, a small file that declares huge
// or overlapping arrays would cost out of all proportion to its size.
const (
	freeBytes = 256 << 20
	expansion = 128
)

// The limits of a load whose caller gave none. Images have the same kind of bound
// as geometry, with room for a blank one of the largest size that GPUs commonly take.
const (
	defaultMax     = 8 << 30
	largestSide    = 16384
	freeImageBytes = 1536 << 20
	imageExpansion = 32
)

// Budget counts the memory of one load, so that it can be refused before it is
// allocated.
type Budget struct {
	Max int64

	limitsImages                  bool
	spent, read, expanded, images int64
}

// Spend reserves n bytes.
func (b *Budget) Spend(n int64) error {
	if n > b.Max-b.spent {
		return fmt.Errorf("needs %d more bytes, which passes the limit of %d for one load; raise Options.MaxBytes", n, b.Max)
	}
	b.spent += n
	return nil
}

// Expand reserves n bytes for geometry, which must also be in proportion to the
// files read so far.
func (b *Budget) Expand(n int64) error {
	if n > freeBytes+expansion*b.read-b.expanded {
		return fmt.Errorf("declares %d more bytes of geometry, out of all proportion to the %d bytes read; export it again", n, b.read)
	}
	b.expanded += n
	return b.Spend(n)
}

// SpendImage reserves size bytes for an image, whose decoder needs working bytes more.
func (b *Budget) SpendImage(width, height, size, working int64) error {
	b.images += size + working
	switch most := freeImageBytes + imageExpansion*b.read; {
	case !b.limitsImages:
	case width*height > largestSide*largestSide:
		return fmt.Errorf("%d x %d pixels are over the limit of %d x %[3]d; resize it, or set Options.MaxBytes", width, height, largestSide)
	case b.images > most:
		return fmt.Errorf("with these %d x %d pixels the images need %d MiB, over the limit of %d MiB for %d bytes read; resize them, or set Options.MaxBytes",
			width, height, b.images>>20, most>>20, b.read)
	}
	return b.Spend(size)
}
