package library

import (
	"github.com/ingot3d/ingot/asset/sheet"
	"github.com/ingot3d/ingot/math32"
)

// Sheet is the handle of a sprite sheet, with its image. A missing one shows a checkerboard.
type Sheet = Asset[sheet.Sheet]

func sheetKind() *Kind {
	k := NewKind("sprite sheet", KindOptions[sheet.Sheet]{Extensions: []string{".json"}, Load: sheet.Load, Placeholder: missingSheet})
	read := k.read
	k.read = func(l *Library, f file) reading {
		r := read(l, f)
		install := r.install
		r.install = func(e *entry) error {
			err := install(e)
			for _, warning := range e.value.(*sheet.Sheet).Warnings {
				l.logger.Warn(f.typed + ": " + warning)
			}
			return err
		}
		return r
	}
	return k
}

func missingSheet() *sheet.Sheet {
	s := &sheet.Sheet{Image: checkerboard()}
	size := math32.Vec2(float32(s.Image.Width), float32(s.Image.Height))
	s.Frames = []sheet.Frame{{Source: math32.Box2{Max: size}, Size: size, Duration: 1}}
	return s
}

// LoadSheet loads the JSON that Aseprite or TexturePacker exports, and its image, as [sheet.Load] does.
func (l *Library) LoadSheet(path string) (Sheet, error) { return load[Sheet](l, path, "") }
