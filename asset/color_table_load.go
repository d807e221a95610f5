package asset

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/ingot3d/ingot/asset/internal/cube"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/internal/textfile"
	"github.com/ingot3d/ingot/math32"
)

// LoadColorTable reads a .cube file, with a 1D table, a 3D one or both, or else an image: a row or column of n squares
// of n pixels a side. Blue rises from square to square, red to the right and green downwards; an image in which green
// alone runs backwards is taken to be upside down. The limits are those of [ColorTable], with numbers within a million
// of zero. Paths and errors are as for [Load].
func LoadColorTable(fsys fs.FS, name string, opts Options) (*ColorTable, error) {
	return load(&progress{ctx: context.Background()}, fsys, name, opts, decodeColorTable)
}

func decodeColorTable(l loading, file source.File) (*ColorTable, error) {
	if err := source.CheckPresent(file.Data); err != nil {
		return nil, err
	}
	if _, err := codecFor(file.Data); err == nil || strings.EqualFold(path.Ext(file.Path), ".png") {
		img, err := decodeImage(l, file)
		if err != nil {
			return nil, err
		}
		return stripTable(img)
	}
	f, err := cube.Parse(textfile.Decode(file.Data), l.root.Budget.Spend)
	if err != nil {
		return nil, err
	}
	return &ColorTable{Name: cmp.Or(f.Title, file.Path), Curve: ColorSamples(f.Curve), Grid: ColorSamples(f.Grid)}, nil
}

func stripTable(img *Image) (*ColorTable, error) {
	n := min(img.Width, img.Height)
	if n < 2 || n > cube.MaxSide || max(img.Width, img.Height) != n*n {
		return nil, fmt.Errorf("%d x %d pixels is not a strip of n squares of side n, from 2 to %d; use one such as 256 x 16, or a .cube file", img.Width, img.Height, cube.MaxSide)
	}
	at := func(r, g, b int) math32.Vector3 {
		if img.Width == n {
			g += b * n
		} else {
			r += b * n
		}
		c := img.At(r, g)
		return math32.Vec3(c.R, c.G, c.B)
	}
	mid, end := n/2, n-1
	upsideDown := at(mid, 0, mid).Y > at(mid, end, mid).Y && at(0, mid, mid).X <= at(end, mid, mid).X && at(mid, mid, 0).Z <= at(mid, mid, end).Z
	grid := ColorSamples{Size: n, Max: math32.Vec3(1, 1, 1), Entries: make([]math32.Vector3, n*n*n)}
	for i := range grid.Entries {
		g := i / n % n
		if upsideDown {
			g = end - g
		}
		grid.Entries[i] = at(i%n, g, i/n/n)
	}
	return &ColorTable{Name: img.Name, Grid: grid}, nil
}
