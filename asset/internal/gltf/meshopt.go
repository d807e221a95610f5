package gltf

import (
	"fmt"

	"github.com/ingot3d/ingot/asset/internal/meshopt"
)

// Compressed locates the data of a buffer view under either meshopt extension.
type Compressed struct {
	Buffer, ByteOffset, ByteLength, ByteStride, Count Int
	Mode, Filter                                      string
}

// decompress decodes a buffer view once. Its own buffer is a fallback for other readers, and is never read.
func (f *File) decompress(i Int, length Int, c *Compressed) ([]byte, error) {
	if data, ok := f.decompressed[i]; ok {
		return data, nil
	}
	packed, err := f.slice(c.Buffer, c.ByteOffset, c.ByteLength)
	if err != nil {
		return nil, err
	}
	stream := meshopt.Stream{Mode: c.Mode, Filter: c.Filter, Count: int64(c.Count), Stride: int64(c.ByteStride), Data: packed}
	size, err := stream.Size()
	if err != nil {
		return nil, err
	}
	if size != int64(length) {
		return nil, fmt.Errorf("%d elements of %d bytes do not make its byteLength of %d", c.Count, c.ByteStride, length)
	}
	if err := f.root.Budget.Expand(size); err != nil {
		return nil, err
	}
	data, err := stream.Decode()
	if err == nil {
		f.decompressed[i] = data
	}
	return data, err
}
