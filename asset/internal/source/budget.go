package source

import "fmt"

// Geometry may be decoded up to freeBytes, plus expansion for each byte read.
// Honest files stay far below that; without it, a small file that declares huge
// or overlapping arrays would cost out of all proportion to its size.
const (
	freeBytes = 256 << 20
	expansion = 128
)

// Budget counts the memory of one load, so that it can be refused before it is
// allocated.
type Budget struct {
	Max int64

	spent, read, expanded int64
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
