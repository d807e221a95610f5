package library

import (
	"io/fs"

	"github.com/ingot3d/ingot/asset"
)

// ColorTable is the handle of a look-up table (LUT) for colour grading. A missing one changes no colour.
type ColorTable = Asset[asset.ColorTable]

func colorTableKind() *Kind {
	return NewKind("colour table", KindOptions[asset.ColorTable]{
		Extensions: []string{".cube", ".png"},
		Load: func(fsys fs.FS, name string) (*asset.ColorTable, error) {
			return asset.LoadColorTable(fsys, name, asset.Options{})
		},
	})
}

// LoadColorTable loads a .cube file or a strip, as [asset.LoadColorTable] does.
func (l *Library) LoadColorTable(path string) (ColorTable, error) {
	return load[ColorTable](l, path, "")
}
