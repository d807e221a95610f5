package library

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
)

// stack is a material file's list of images as one column, which the renderer cuts into a cube's faces or an array's layers.
type stack struct {
	key textureKey // whose file has a line for each path
	err error      // why its image is only a placeholder
}

// readStacks returns those of a material file, by [material.TextureFile.Path].
func (l *Library) readStacks(f file, document *material.File, shader *material.Shader) map[string]stack {
	stacks := map[string]stack{}
	_ = document.Apply(material.NewValues(shader), func(t material.TextureFile) (material.Reference, error) { // fill reports the faults
		if _, known := stacks[t.Path]; !known && len(t.Paths()) > 1 {
			stacks[t.Path] = l.readStack(f, t.Paths())
		}
		return nil, nil
	})
	return stacks
}

func (l *Library) readStack(from file, paths []string) (s stack) {
	column := new(asset.Image)
	for i, stored := range paths {
		f, err := l.locateBeside(from, stored)
		if paths[i] = f.source.Path; err == nil && s.err == nil {
			err = l.stackOn(column, f)
		}
		if err != nil && s.err == nil {
			s.err = fmt.Errorf("%s: %w", from.typed, f.explain(err))
		}
	}
	if s.err != nil {
		column = checkerboards(len(paths))
	}
	s.key = textureKey{image: column, file: strings.Join(paths, "\n")}
	return s
}

func (l *Library) stackOn(column *asset.Image, f file) error {
	const maxBytes = 1 << 30
	layer, err := asset.LoadImage(f.fsys, f.name, l.loading)
	switch {
	case err != nil:
		return err
	case layer.Width != layer.Height:
		return fmt.Errorf("it is %d x %d pixels, and the images of a list must be square", layer.Width, layer.Height)
	case column.Height > 0 && (layer.Width != column.Width || layer.Format != column.Format):
		return fmt.Errorf("it differs in size or pixel format from the first of its list, which is %d x %d; make them alike", column.Width, column.Width)
	case len(column.Pix)+len(layer.Pix) > maxBytes:
		return fmt.Errorf("it takes its list over the limit of %d bytes of pixels", maxBytes)
	}
	column.Width, column.Height, column.Format, column.Pix = layer.Width, column.Height+layer.Height, layer.Format, append(column.Pix, layer.Pix...)
	return nil
}

// checkerboards returns a column of placeholders.
func checkerboards(n int) *asset.Image {
	column := checkerboard()
	column.Height, column.Pix = column.Height*n, bytes.Repeat(column.Pix, n)
	return column
}
