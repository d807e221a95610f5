package library

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

const (
	maxShaderBytes   = 256 << 20 // the most that render.ParseShader takes
	maxMaterialBytes = 16 << 20  // and material.ParseFile
)

// builtInShaders are what a material file can name besides files, each with a material that needs it.
var builtInShaders = map[string]asset.Material{
	"ingot/pbr":               {},
	"ingot/pbr_mask":          {AlphaMode: asset.AlphaMask},
	"ingot/pbr_extended":      {Clearcoat: 1},
	"ingot/pbr_extended_mask": {Clearcoat: 1, AlphaMode: asset.AlphaMask},
	"ingot/pbr_glass":         {Transmission: 1},
}

func (l *Library) readMaterial(f file) reading {
	var shader *material.Shader
	var err error
	document := &material.File{Shader: f.source.Path}
	switch {
	case f.source.Part != "":
		return l.readModelMaterial(f)
	case hasExtension(f.name, ".material"):
		document, shader, err = l.readMaterialFile(f)
	default:
		shader, err = l.readShader(f, nil)
	}
	if err != nil {
		return reading{err: err}
	}
	stacks := l.readStacks(f, document, shader)
	for _, s := range stacks {
		if s.err != nil && f.hasGoodCopy {
			return reading{err: s.err}
		}
	}
	return reading{install: func(e *entry) error { return l.adopt(e, l.fill(f, document, shader, stacks)) }}
}

// locateBeside finds a file that another names, such that it is watched with that one.
func (l *Library) locateBeside(from file, stored string) (file, error) {
	f, err := l.locate(l.Beside(from.source.Path, stored))
	if strings.EqualFold(filepath.VolumeName(f.source.Path), filepath.VolumeName(from.source.Path)) {
		f.fsys = from.fsys
	}
	return f, err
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
	if surface, ok := builtInShaders[document.Shader]; ok {
		return document, render.PBR(surface, render.PBROptions{}).Shader(), nil
	}
	source, err := l.locateBeside(f, document.Shader)
	if err != nil {
		return nil, nil, err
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
	return shader, checkStages(shader)
}

func (l *Library) compileOrParse(f file, defines map[string]string) (*material.Shader, error) {
	if !hasExtension(f.name, ".shader") {
		shader, err := render.CompileShader(f.fsys, f.name, render.ShaderOptions{Defines: defines, Cache: l.shaders, Name: f.source.Path})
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
	case strings.EqualFold(fault.File, f.name) || fault.File == f.source.Path:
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

func (l *Library) fill(f file, document *material.File, shader *material.Shader, stacks map[string]stack) *filled {
	made := &filled{document: document, values: material.NewValues(shader)}
	if _, builtIn := builtInShaders[document.Shader]; builtIn && len(document.Defines) > 0 {
		made.faults = fmt.Errorf("%s: %s is compiled already, so it takes no defines; remove them", f.typed, document.Shader)
	}
	loader := textureLoader{library: l, from: f, stacks: stacks, holder: &made.textures}
	made.faults = errors.Join(made.faults, loader.apply(document, made.values))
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

// adopt makes e what its files now say, unless a reload's check refuses that.
func (l *Library) adopt(e *entry, made *filled) error {
	if err := l.checkReload(e, made.values); err != nil {
		l.letGo(made.textures.holds)
		return err
	}
	l.setValues(e, made.values, made.textures.holds)
	if e.material.document, e.err = made.document, made.faults; e.err != nil {
		l.logger.Warn("part of a material file was passed over", "error", e.err)
	}
	return nil
}

func (l *Library) checkReload(e *entry, values *material.Values) error {
	switch shader := values.Shader(); {
	case e.material == nil:
	case !e.missing && lastStage(shader) != lastStage(e.material.values.Shader()):
		return fmt.Errorf("%s: a loaded material cannot change between a compute shader and one that draws; give the new one another file", shader.Name())
	case l.check != nil:
		next := e.material.values.Clone() // with the program's own buffers and textures
		next.Rebase(e.material.base, values)
		return l.check(Material(e.id), next)
	}
	return nil
}
