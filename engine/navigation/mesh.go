package navigation

import (
	"io/fs"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/nav"
)

// Mesh is the handle of a navigation mesh, from [Load] of a file that [nav.Mesh.Encode] made, or from [library.Add].
type Mesh = library.Asset[nav.Mesh]

// Load reads a .navmesh file, which then hot-reloads.
func Load(l *library.Library, path string) (Mesh, error) {
	return library.Load[Mesh](l, library.Source{Path: path})
}

func meshKind() *library.Kind {
	return library.NewKind("navigation mesh", library.KindOptions[nav.Mesh]{
		Extensions: []string{".navmesh"},
		Load: func(fsys fs.FS, name string) (*nav.Mesh, error) {
			data, err := fs.ReadFile(fsys, name)
			if err != nil {
				return nil, err
			}
			return nav.Decode(data)
		},
	})
}
