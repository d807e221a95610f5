package library

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Source says where an asset came from, and is what a scene file stores. It is
// zero for one that a program made and has not named.
type Source struct {
	// Path is clean, with forward slashes: within Options.Files, or else absolute.
	// It is empty for a built-in model.
	Path string
	// Part is empty for the whole file, or names an asset inside it, such as
	// "material/2". For a built-in model it is a name such as "box".
	Part string
	// Name is from [Library.SetName].
	Name string
}

func (s Source) String() string {
	return strings.Trim(s.Path+"#"+s.Part, "#") + s.Name
}

// SetName names an asset that the program made, so that a scene which uses it
// can be saved. The program names it again before it loads that scene.
func (l *Library) SetName(h Handle, name string) error {
	source := Source{Name: name}
	switch e := l.entry(h); {
	case name == "":
		return errors.New("an asset's name is empty; give it a word")
	case e == nil:
		return fmt.Errorf("name %q: the asset is not in the library", name)
	case e.source != Source{}:
		return fmt.Errorf("name %q: the asset is already known as %v", name, e.source)
	case l.loaded[source] != 0:
		return fmt.Errorf("name %q: another asset has it; choose another", name)
	default:
		e.source, l.loaded[source] = source, e.id
		return nil
	}
}

// HandleType is any one type of handle, as a type parameter.
type HandleType interface {
	Model | Material | Texture | Sound | Font
	Handle
}

// Load returns the asset that has a [Source], reading its file if need be. Like
// any load it is matched by one [Library.Release]; until then a part keeps its model.
func Load[H HandleType](l *Library, source Source) (h H, err error) {
	var found Handle
	switch _, isModel := any(h).(Model); {
	case source.Path == "":
		found, err = use[H](l, source)
	case any(h) == any(Font(0)):
		found, err = l.loadFont(source.Path, source.Part)
	case any(h) == any(Sound(0)) && source.Part == "":
		found, err = l.LoadSound(source.Path)
	case any(h) == any(Sound(0)) && strings.EqualFold(source.Part, streamPart):
		found, err = l.StreamSound(source.Path)
	case any(h) == any(Sound(0)):
		err = fmt.Errorf("%s: a sound has no part %q; give %q or none", source.Path, source.Part, streamPart)
	case source.Part != "":
		found, err = loadPart[H](l, source)
	case isModel:
		found, err = l.LoadModel(source.Path)
	case any(h) == any(Material(0)):
		found, err = l.LoadMaterial(source.Path)
	default:
		found, err = l.LoadTexture(source.Path)
	}
	if err != nil {
		return 0, err
	}
	return found.(H), nil
}

func use[H HandleType](l *Library, source Source) (h H, err error) {
	if e := l.find(l.loaded[source]); e != nil && e.handle() == Handle(H(e.id)) {
		return H(e.use()), nil
	}
	return 0, fmt.Errorf("%v: the library has no %T of that name", source, h)
}

func loadPart[H HandleType](l *Library, source Source) (H, error) {
	model, err := l.LoadModel(source.Path)
	if err != nil {
		return 0, err
	}
	defer l.Release(model)
	whole := l.entry(model)
	source.Path = whole.source.Path
	part, err := use[H](l, source)
	if e := l.entry(part); err == nil && e.whole == 0 {
		e.whole = Model(whole.use())
	}
	return part, err
}

func (e *entry) handle() Handle {
	switch {
	case e.model != nil:
		return Model(e.id)
	case e.material != nil:
		return Material(e.id)
	case e.sound != nil:
		return Sound(e.id)
	case e.font != nil:
		return Font(e.id)
	}
	return Texture(e.id)
}

// Placeholder returns a stand-in for an asset that cannot be loaded: a magenta
// cube, material or check, silence, or the Go font. It has the missing asset's [Source],
// so that a scene is saved as it was, but a later load tries the file again. A reload
// turns a material's stand-in into the real one once its file is mended.
func (h Host) Placeholder(kind Handle, source Source) Handle {
	l := h.library
	magenta := asset.Material{BaseColor: opt.Of(math32.RGBA(1, 0, 1, 1)), Unlit: true}
	var e *entry
	switch kind.(type) {
	case Model:
		e = l.addModel(asset.NewModel(asset.Primitive{Mesh: asset.NewBox(asset.BoxOptions{}), Material: &magenta}), Source{})
	case Material:
		e = l.addSurface(magenta, Source{})
		if f, err := l.locate(source.Path); err == nil && source.Part == "" {
			e.origin = &origin{file: f, base: e.material.Clone(), placeholder: true}
		}
	case Sound:
		e = l.insert(&entry{sound: silence()})
	case Font:
		e = l.insert(&entry{font: new(fontEntry)})
	default:
		const side, square = 64, 8
		check := image.NewRGBA(image.Rect(0, 0, side, side))
		for i := range side * side {
			x, y := i%side, i/side
			lit := uint8((x/square + y/square) % 2 * 255)
			check.SetRGBA(x, y, color.RGBA{R: lit, B: lit, A: 255})
		}
		e = l.texture(textureKey{image: asset.NewImage(check), file: source.Path}, Source{})
	}
	e.source, e.missing = source, true
	e.use()
	return e.handle()
}

// Missing reports whether h is only a placeholder, for an asset that could not be loaded.
func (l *Library) Missing(h Handle) bool {
	e := l.entry(h)
	return e != nil && e.missing
}

// Retain counts one more load of h, for one more [Library.Release] to undo, and
// reports whether h is alive.
func (l *Library) Retain(h Handle) bool {
	e := l.entry(h)
	if e != nil {
		e.use()
	}
	return e != nil
}
