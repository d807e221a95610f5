package property

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/ingot3d/ingot/editor/internal/document"
	"github.com/ingot3d/ingot/editor/internal/files"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// AssetKind returns what an Asset field holds.
func (f Field) AssetKind() files.Kind {
	switch f.shown().Interface().(type) {
	case library.Model:
		return files.Model
	case library.Material:
		return files.Material
	case library.Texture:
		return files.Image
	case library.Sound:
		return files.Sound
	case library.Font:
		return files.Font
	}
	return files.Prefab
}

// Suits reports whether an Asset field can hold a file, by its name.
func (f Field) Suits(path string) bool {
	kind := files.KindOf(path)
	return kind == f.AssetKind() || kind == files.Shader && f.AssetKind() == files.Material
}

// AssetName returns a short name for an Asset field's value and a full one, or "" for none.
func (f Field) AssetName(assets *library.Library) (short, full string) {
	v := f.shown()
	if v.IsZero() {
		return "", ""
	}
	if prefab, ok := v.Interface().(scene.Prefab); ok {
		return filepath.Base(string(prefab)), string(prefab)
	}
	return Describe(assets, v.Interface().(library.Handle))
}

// Describe returns a short name for an asset and a full one.
func Describe(assets *library.Library, h library.Handle) (short, full string) {
	switch source, alive := assets.Source(h); {
	case !alive:
		return "Released", "The program has released this asset"
	case source.Path != "":
		return strings.TrimSpace(path.Base(source.Path) + " " + source.Part), source.String()
	case source.Part != "":
		return Words(source.Part), "Built in"
	default:
		return cmp.Or(source.Name, "Unnamed"), "Made by the program"
	}
}

// SetAsset loads a file into an Asset field, or for "" clears it.
func (f Field) SetAsset(d *document.Document, path string) Change {
	if path == "" {
		return f.change(reflect.Value.SetZero)
	}
	switch f.AssetKind() {
	case files.Model:
		return load[library.Model](f, d, path)
	case files.Material:
		return load[library.Material](f, d, path)
	case files.Image:
		return load[library.Texture](f, d, path)
	case files.Sound:
		return load[library.Sound](f, d, path)
	case files.Font:
		return load[library.Font](f, d, path)
	}
	return Set(f, scene.Prefab(filepath.ToSlash(path)))
}

func load[H library.HandleType](f Field, d *document.Document, path string) Change {
	return func() error {
		h, err := document.Load[H](d, path)
		if err != nil {
			return err
		}
		return Set(f, h)()
	}
}

// Candidates returns the files in and beneath a folder that suit an Asset field,
// relative to it. It passes over hidden folders, and gives up after 20,000 names.
func (f Field) Candidates(folder string) (found []string) {
	left := 20_000
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch left--; {
		case left < 0:
			return fs.SkipAll
		case err != nil: // what cannot be read cannot be chosen
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case !entry.IsDir() && f.Suits(name):
			found = append(found, name)
		}
		return nil
	})
	return found
}
