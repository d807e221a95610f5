package gltf

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"path"

	"github.com/ingot3d/ingot/asset/internal/source"
)

// File is a document and the binary data behind it. A buffer is read when first
// needed, so one that only an ignored feature uses may be missing.
type File struct {
	*Document

	root    *source.Root
	dir     string
	bin     []byte // a GLB's binary chunk
	buffers map[Int][]byte

	decompressed map[Int][]byte // by buffer view
}

// Open parses a glTF or GLB file, whichever its contents are.
func Open(root *source.Root, file source.File) (*File, error) {
	f := &File{root: root, dir: path.Dir(file.Path), buffers: map[Int][]byte{}, decompressed: map[Int][]byte{}}
	text := file.Data
	err := source.CheckPresent(text)
	if bytes.HasPrefix(text, []byte("glTF")) {
		text, f.bin, err = splitGLB(text)
	}
	if err == nil {
		f.Document, err = parse(text, &root.Budget)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// splitGLB returns the JSON and binary chunks. Others are ignored.
func splitGLB(data []byte) (text, bin []byte, err error) {
	if len(data) < 12 {
		return nil, nil, errors.New("the file is cut short inside its GLB header")
	}
	version, length := binary.LittleEndian.Uint32(data[4:]), int64(binary.LittleEndian.Uint32(data[8:]))
	switch {
	case version != 2:
		return nil, nil, fmt.Errorf("GLB version %d is not supported; export the model as glTF 2.0", version)
	case length > int64(len(data)):
		return nil, nil, fmt.Errorf("the file is cut short: it has %d of the %d bytes that its header declares", len(data), length)
	}
	for rest := data[12:max(length, 12)]; len(rest) >= 8; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), string(rest[4:8])
		if rest = rest[8:]; size > int64(len(rest)) {
			return nil, nil, fmt.Errorf("GLB chunk %q declares %d bytes, but %d remain", kind, size, len(rest))
		}
		switch {
		case kind == "JSON" && text == nil:
			text = rest[:size]
		case kind == "BIN\x00" && bin == nil:
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("the GLB has no JSON chunk")
	}
	return text, bin, nil
}

func (f *File) buffer(i Int) ([]byte, error) {
	if data, ok := f.buffers[i]; ok {
		return data, nil
	}
	b, err := At(f.Buffers, i, "buffer")
	if err != nil {
		return nil, err
	}
	data := f.bin
	if b.URI != "" {
		file, err := f.root.ReadURI(f.dir, b.URI)
		if err != nil {
			return nil, fmt.Errorf("buffer %d: %w", i, err)
		}
		if data = file.Data; file.Path != "" {
			if err := source.CheckPresent(data); err != nil {
				return nil, fmt.Errorf("buffer %d: %.200q: %w", i, b.URI, err)
			}
		}
	} else if i != 0 || data == nil {
		return nil, fmt.Errorf("buffer %d has no uri and no GLB chunk to stand for one", i)
	}
	if b.ByteLength > Int(len(data)) {
		return nil, fmt.Errorf("buffer %d is cut short: it has %d of the %d bytes declared", i, len(data), b.ByteLength)
	}
	f.buffers[i] = data
	return data, nil
}

// view returns the bytes of a buffer view, and its stride if it has one.
func (f *File) view(i Int) (data []byte, stride Int, err error) {
	v, err := At(f.BufferViews, i, "buffer view")
	if err != nil {
		return nil, 0, err
	}
	if c := cmp.Or(v.Extensions.KHR, v.Extensions.EXT); c != nil {
		data, err = f.decompress(i, v.ByteLength, c)
	} else {
		data, err = f.slice(v.Buffer, v.ByteOffset, v.ByteLength)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("buffer view %d: %w", i, err)
	}
	return data, v.ByteStride, nil
}

func (f *File) slice(buffer, offset, length Int) ([]byte, error) {
	data, err := f.buffer(buffer)
	if err != nil {
		return nil, err
	}
	if offset < 0 || length < 0 || offset+length > Int(len(data)) {
		return nil, fmt.Errorf("%d bytes at offset %d lie outside the %d of buffer %d", length, offset, len(data), buffer)
	}
	return data[offset:][:length], nil
}

// ImageData returns an image's encoded bytes.
func (f *File) ImageData(img *Image) (source.File, error) {
	switch {
	case img.BufferView != nil:
		data, _, err := f.view(*img.BufferView)
		return source.File{Data: data}, err
	case img.URI != "":
		return f.root.ReadURI(f.dir, img.URI)
	}
	return source.File{}, errors.New("it has neither a uri nor a bufferView")
}
