package library

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

// SaveMaterial writes h's shader, state and values to a ".material" file, as
// [Library.WriteFile] does. Its shader must be built in or from a file, and its
// textures from files. The handle goes on standing for the file that it came from.
func (l *Library) SaveMaterial(h Material, path string) error {
	f, err := l.locate(path)
	if err != nil {
		return err
	}
	document, err := l.describeMaterial(l.find(id(h)), f)
	if err != nil {
		return fmt.Errorf("%s: cannot be written: %w", path, err)
	}
	return l.WriteFile(path, document.Marshal())
}

func (l *Library) describeMaterial(e *entry, to file) (*material.File, error) {
	var document material.File
	switch {
	case !hasExtension(to.name, ".material"):
		return nil, errors.New(`a material file's name ends in ".material"`)
	case e == nil || e.material == nil:
		return nil, errors.New("the material is not in the library")
	case e.missing:
		return nil, fmt.Errorf("the material only stands in for %v; mend that file", e.source)
	case e.material.document == nil:
		for name, surface := range builtInShaders {
			if e.material.values.Shader() == render.PBR(surface, render.PBROptions{}).Shader() {
				document.Shader = name
			}
		}
	default:
		document = *e.material.document
	}
	if document.Shader == "" {
		return nil, errors.New("the material's shader has no file; load it with LoadMaterial")
	}
	if _, builtIn := builtInShaders[document.Shader]; !builtIn {
		document.Shader = l.Relative(to.source.Path, document.Shader)
	}
	return &document, document.Capture(e.material.values, func(ref material.Reference) (material.TextureFile, error) {
		return l.describeTexture(ref, to)
	})
}

func (l *Library) describeTexture(ref material.Reference, to file) (t material.TextureFile, err error) {
	h, _ := ref.(Texture)
	e := l.find(id(h))
	if e == nil || e.texture.file == "" {
		return t, errors.New("it has no file of its own; load it with LoadTexture")
	}
	sampler := e.texture.sampler
	paths := material.TextureFile{Path: e.texture.file}.Paths()
	for i, path := range paths {
		paths[i] = l.Relative(to.source.Path, path)
	}
	t.Path = strings.Join(paths, "\n")
	if sampler.MagFilter == asset.FilterNearest {
		t.Filter = "nearest"
	}
	for word, wrap := range wraps {
		if sampler.WrapU == wrap {
			t.Wrap = word
		}
	}
	return t, nil
}
