package library

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/watch"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

const (
	maxShaderBytes   = 256 << 20 // the most that render.ParseShader takes
	maxMaterialBytes = 16 << 20  // and material.ParseFile
)

// builtInShaders are what a material file can name besides files.
var builtInShaders = map[string]asset.AlphaMode{"ingot/pbr": asset.AlphaOpaque, "ingot/pbr_mask": asset.AlphaMask}

// origin is what a material was read from.
type origin struct {
	file        file
	inputs      *watch.Files     // of the latest reading, good or bad; nil if there was none
	document    *material.File   // of the latest good one; its Shader is a library's path, or built in
	base        *material.Values // what that gave, before the program's changes
	err         error
	pending     chan reading
	placeholder bool
}

// reading is all of a material that can be had without touching the library.
type reading struct {
	inputs   *watch.Files
	document *material.File
	shader   *material.Shader
	err      error
}

// readMaterial may run on any goroutine.
func (l *Library) readMaterial(f file) reading {
	r := reading{inputs: watch.New(f.fsys), document: &material.File{Shader: f.source.Path}}
	f.fsys = r.inputs
	if hasExtension(f.name, ".material") {
		r.document, r.shader, r.err = l.readMaterialFile(f)
	} else {
		r.shader, r.err = l.readShader(f, nil)
	}
	return r
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

func (l *Library) readMaterialFile(f file) (*material.File, *material.Shader, error) {
	data, err := f.read(maxMaterialBytes)
	if err != nil {
		return nil, nil, err
	}
	document, err := material.ParseFile(f.typed, data)
	if err != nil {
		return nil, nil, err
	}
	document.Shader = cmp.Or(document.Shader, "ingot/pbr")
	if mode, ok := builtInShaders[document.Shader]; ok {
		return document, render.PBR(asset.Material{AlphaMode: mode}, render.PBROptions{}).Shader(), nil
	}
	source, err := l.locate(l.Beside(f.source.Path, document.Shader))
	if err != nil {
		return nil, nil, err
	}
	if strings.EqualFold(filepath.VolumeName(source.source.Path), filepath.VolumeName(f.source.Path)) {
		source.fsys = f.fsys
	}
	document.Shader = source.source.Path
	shader, err := l.readShader(source, document.Defines)
	if err != nil {
		return nil, nil, fmt.Errorf("its shader: %w", source.explain(err))
	}
	return document, shader, nil
}

func (l *Library) readShader(f file, defines map[string]string) (*material.Shader, error) {
	shader, err := l.compileOrParse(f, defines)
	if err != nil {
		return nil, err
	}
	return shader, checkDraws(shader)
}

func (l *Library) compileOrParse(f file, defines map[string]string) (*material.Shader, error) {
	if !hasExtension(f.name, ".shader") {
		shader, err := render.CompileShader(f.fsys, f.name, render.ShaderOptions{Defines: defines, Cache: l.shaders})
		if fault, ok := errors.AsType[*material.Error](err); ok {
			err = f.place(*fault)
		}
		return shader, err
	}
	if len(defines) > 0 {
		return nil, errors.New("it is compiled already, so it takes no defines; give them to ingot-shader with -D")
	}
	compiled, err := f.read(maxShaderBytes)
	if err != nil {
		return nil, err
	}
	return render.ParseShader(compiled)
}

// place names a fault's file so that a person can open it.
func (f file) place(fault material.Error) error {
	switch {
	case strings.EqualFold(fault.File, f.name):
		fault.File = f.typed
	case !strings.HasPrefix(fault.File, "ingot/"):
		fault.File = strings.TrimSuffix(f.source.Path, f.name) + fault.File
	}
	return &fault
}

// filled is a good reading with its values and textures.
type filled struct {
	document *material.File
	values   *material.Values
	textures entry // holds them
	faults   error
}

func (l *Library) fill(f file, r reading) *filled {
	made := &filled{document: r.document, values: material.NewValues(r.shader)}
	var faults []error
	if _, builtIn := builtInShaders[r.document.Shader]; builtIn && len(r.document.Defines) > 0 {
		faults = append(faults, fmt.Errorf("%s: %s is compiled already, so it takes no defines; remove them", f.typed, r.document.Shader))
	}
	err := r.document.Apply(made.values, func(t material.TextureFile) (material.Reference, error) {
		source, err := l.locate(l.Beside(f.source.Path, t.Path))
		if err != nil {
			return nil, err
		}
		// Through inputs, so that a missing file is looked for again.
		source.fsys = r.inputs
		h, err := l.LoadTexture(source.respelled().source.Path)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w; a placeholder stands in for it", f.typed, err))
			h = l.Host().Placeholder(Texture(0), source.source).(Texture)
		}
		defer l.Release(h)
		plain := l.find(id(h))
		made.textures.hold(plain)
		key := plain.texture
		key.sampler = samplerOf(t)
		return Texture(made.textures.hold(l.texture(key, Source{}))), nil
	})
	made.faults = errors.Join(append(faults, err)...)
	return made
}

var wraps = map[string]asset.Wrap{"clamp": asset.WrapClamp, "mirror": asset.WrapMirror}

func samplerOf(t material.TextureFile) asset.Sampler {
	s := asset.Sampler{WrapU: wraps[t.Wrap], WrapV: wraps[t.Wrap]}
	if t.Filter == "nearest" {
		s.MagFilter, s.MinFilter, s.MipFilter = asset.FilterNearest, asset.FilterNearest, asset.FilterNearest
	}
	return s
}

// adopt makes e what its files now say, and keeps what the program changed in it.
func (l *Library) adopt(e *entry, made *filled) {
	o := e.origin
	if e.material == nil {
		e.material = made.values.Clone()
	} else {
		e.material.Rebase(o.base, made.values)
	}
	o.document, o.base, o.err, o.placeholder = made.document, made.values, made.faults, false
	e.missing = false
	before := e.holds
	e.holds = made.textures.holds
	l.letGo(before)
	if o.err != nil {
		l.logger.Warn("part of a material file was passed over", "error", o.err)
	}
}
