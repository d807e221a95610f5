package library

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/ingot3d/ingot/material"
)

// textureLoader loads the textures that a material file names. What cannot be had or used gets a placeholder.
type textureLoader struct {
	library *Library
	from    file
	stacks  map[string]stack
	holder  *entry

	faults  []error
	misfits map[material.TextureFile]error // of the wrong shape for their parameters
}

// apply gives values what the document says.
func (t *textureLoader) apply(document *material.File, values *material.Values) error {
	t.misfits = map[material.TextureFile]error{}
	err := document.Apply(values, t.load)
	if len(t.misfits) > 0 { // once more, for their lines and names: a load that fails sets no placeholder
		err = document.Apply(values.Clone(), func(named material.TextureFile) (material.Reference, error) { return nil, t.misfits[named] })
	}
	return errors.Join(append(t.faults, err)...)
}

func (t *textureLoader) load(named material.TextureFile) (_ material.Reference, err error) {
	s, listed := t.stacks[named.Path]
	if s.err != nil {
		t.faults = append(t.faults, fmt.Errorf("%w; a placeholder stands in for the list", s.err))
	}
	if !listed {
		if s.key, err = t.loadOne(named); err != nil {
			return nil, err
		}
	}
	s.key.sampler = samplerOf(named)
	return Texture(t.holder.hold(t.library.texture(s.key))), nil
}

func (t *textureLoader) loadOne(named material.TextureFile) (textureKey, error) {
	l := t.library
	source, err := l.locate(l.Beside(t.from.source.Path, named.Path))
	if err != nil {
		return textureKey{}, err
	}
	h, err := l.LoadTexture(source.respelled().source.Path)
	if err != nil {
		t.faults = append(t.faults, fmt.Errorf("%s: %w; a placeholder stands in for it", t.from.typed, err))
	} else if err = l.checkShape(h, named.Shape); err != nil {
		t.misfits[named] = fmt.Errorf("%s: %w", named.Path, err)
		l.Release(h)
	}
	if err != nil {
		_, _ = fs.Stat(t.from.fsys, source.name) // so that it is watched
		switch named.Shape {
		case material.TextureCube:
			return textureKey{image: checkerboards(material.CubeFaces), file: source.source.Path}, nil
		case material.TextureLayers:
			return textureKey{image: checkerboards(1), file: source.source.Path}, nil
		}
		h = l.Host().Placeholder(Texture(0), source.source).(Texture)
	}
	defer l.Release(h)
	plain := l.find(id(h))
	t.holder.hold(plain)
	return plain.texture, nil
}

func (l *Library) checkShape(h Texture, shape material.TextureShape) error {
	if _, target := l.Target(h); target && shape != material.TexturePlain {
		return errors.New("a target is only for a sampler2D")
	}
	image, _ := l.Texture(h)
	return shape.Check(image.Width, image.Height)
}
