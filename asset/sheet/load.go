package sheet

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/ingot3d/ingot/asset"
)

// Load is [Parse] for a file, which is found as by [asset.FindFile], and reads its image too. That is
// where the file says, or else beside it; with no name, it is the PNG that is named as the file is.
func Load(fsys fs.FS, name string) (*Sheet, error) {
	found, err := asset.FindFile(fsys, name)
	if err != nil {
		return nil, err
	}
	s, err := load(fsys, found)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func load(fsys fs.FS, name string) (*Sheet, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, err
	}
	s, err := Parse(data)
	if err != nil {
		return nil, err
	}
	stored := cmp.Or(strings.ReplaceAll(s.ImageFile, `\`, "/"), strings.TrimSuffix(path.Base(name), path.Ext(name))+".png")
	if s.Image, err = loadImage(fsys, path.Dir(name), stored); err != nil {
		return nil, fmt.Errorf("its image: %w", err)
	}
	for _, f := range s.Frames {
		if f.Source.Max.X > float32(s.Image.Width) || f.Source.Max.Y > float32(s.Image.Height) {
			return nil, fmt.Errorf("frame %.80q lies outside the %d x %d pixels of %s; export both files again", f.Name, s.Image.Width, s.Image.Height, stored)
		}
	}
	return s, nil
}

func loadImage(fsys fs.FS, folder, stored string) (*asset.Image, error) {
	found, err := asset.FindFile(fsys, path.Join(folder, stored))
	if err != nil {
		beside, missing := asset.FindFile(fsys, path.Join(folder, path.Base(stored)))
		if found = beside; missing != nil {
			return nil, err
		}
	}
	return asset.LoadImage(fsys, found, asset.Options{})
}
