package tiled

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"github.com/ingot3d/ingot/tilemap"
	"github.com/ingot3d/ingot/tilemap/internal/files"
)

func (r *reader) readCells(record *layerRecord, l *tilemap.Layer) error {
	whole := record.XMLData
	whole.Data, whole.Width, whole.Height, whole.X, whole.Y = record.Data, record.Width, record.Height, 0, 0
	chunks := slices.Concat(whole.Chunks, record.Chunks)
	if len(chunks) == 0 && (!r.record.Infinite || len(bytes.TrimSpace(whole.Text))+len(whole.Tiles)+len(whole.Data) > 2) {
		chunks = []dataRecord{whole}
	}
	for i := range chunks {
		c := &chunks[i]
		c.Encoding, c.Compression = whole.Encoding, cmp.Or(whole.Compression, record.Compression)
		if err := r.readChunk(c, l, image.Pt(record.X, record.Y)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readChunk(c *dataRecord, l *tilemap.Layer, shift image.Point) error {
	if err := files.CheckLengths(float32(c.X), float32(c.Y), float32(c.Width), float32(c.Height)); err != nil {
		return err
	} else if c.Width < 0 || c.Height < 0 {
		return fmt.Errorf("it has %d x %d cells", c.Width, c.Height)
	}
	want, count, corner := c.Width*c.Height, 0, image.Pt(c.X, c.Y).Add(shift)
	if err := r.SpendCells(want); err != nil {
		return err
	}
	var last uint32
	var cell tilemap.Cell
	err := eachGID(c, func(gid uint32) (err error) {
		if count++; count > want {
			return fmt.Errorf("its data has more than %d x %d cells", c.Width, c.Height)
		} else if gid == 0 {
			return nil
		} else if gid != last {
			last, cell = gid, r.cellOf(gid)
		}
		at := corner.Add(image.Pt((count-1)%c.Width, (count-1)/c.Width))
		if !at.In(r.declared) { // Tiled's own chunks are of 16
			low := image.Pt(at.X&^15, at.Y&^15)
			r.declared = r.declared.Union(image.Rectangle{Min: low, Max: low.Add(image.Pt(16, 16))})
		}
		return r.Set(l, at, cell)
	})
	if err == nil && count < want {
		return fmt.Errorf("its data ends after %d of its %d x %d cells", count, c.Width, c.Height)
	}
	return err
}

// eachGID stops at take's first error, so it inflates no more than is wanted.
func eachGID(c *dataRecord, take func(gid uint32) error) error {
	switch {
	case bytes.HasPrefix(c.Data, []byte("[")):
		return eachNumber(c.Data[1:len(c.Data)-1], take)
	case len(c.Data) > 0:
		var text string
		if json.Unmarshal(c.Data, &text) != nil {
			return errors.New("its data is neither an array nor a string")
		}
		return eachWord([]byte(text), c.Compression, take)
	case c.Encoding == "csv":
		return eachNumber(c.Text, take)
	case c.Encoding == "base64":
		return eachWord(c.Text, c.Compression, take)
	case c.Encoding != "":
		return fmt.Errorf("the encoding %.40q is not supported; use CSV or Base64", c.Encoding)
	}
	for _, t := range c.Tiles {
		if err := take(t.GID); err != nil {
			return err
		}
	}
	return nil
}

func eachNumber(text []byte, take func(uint32) error) error {
	for field := range bytes.FieldsFuncSeq(text, func(c rune) bool { return c == ',' || c <= ' ' }) {
		gid, err := strconv.ParseUint(string(field), 10, 32)
		if err != nil {
			return fmt.Errorf("%.40q is no tile's id", field)
		}
		if err := take(uint32(gid)); err != nil {
			return err
		}
	}
	return nil
}

func eachWord(text []byte, compression string, take func(uint32) error) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return fmt.Errorf("its data is damaged: %w", err)
	}
	var words io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		words, err = zlib.NewReader(words)
	case "gzip":
		words, err = gzip.NewReader(words)
	case "zstd":
		var d *zstd.Decoder
		if d, err = zstd.NewReader(words, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(128<<20)); err == nil {
			defer d.Close()
		}
		words = d
	default:
		return fmt.Errorf("the compression %.40q is not supported; use zlib, gzip or Zstandard", compression)
	}
	for buffered := bufio.NewReader(words); err == nil; {
		var word []byte
		if word, err = buffered.Peek(4); err == nil {
			if err := take(binary.LittleEndian.Uint32(word)); err != nil {
				return err
			}
			_, err = buffered.Discard(4)
		} else if errors.Is(err, io.EOF) {
			return nil
		}
	}
	return fmt.Errorf("its data is damaged: %w", err)
}
