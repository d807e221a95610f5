// Package icon has the drawings of components' icons, for the panels and the viewport alike.
package icon

import (
	"image/color"

	"github.com/ingot3d/ingot/engine/scene"
)

// Size is the side of the square in which icons are designed, in points.
const Size = 16

// Drawing is an icon's shapes. Lines and convex Fills are runs of x, y; Rings and Discs are x, y, radius.
// A line that ends where it began is closed.
type Drawing struct {
	Lines, Fills [][]float32
	Rings, Discs [][3]float32
}

// Component is how a [scene.Icon] looks.
type Component struct {
	Color color.NRGBA
	Drawing
}

// Of returns the look of an icon, which must not be changed.
func Of(i scene.Icon) *Component { return &components[i] }

var (
	yellow = color.NRGBA{R: 0xff, G: 0xe9, B: 0xa8, A: 0xff}
	pale   = color.NRGBA{R: 0xdf, G: 0xe5, B: 0xee, A: 0xff}
	silver = color.NRGBA{R: 0xad, G: 0xbd, B: 0xd6, A: 0xff}
	cyan   = color.NRGBA{R: 0x7f, G: 0xdc, B: 0xf0, A: 0xff}
	violet = color.NRGBA{R: 0xcf, G: 0x9b, B: 0xff, A: 0xff}
	green  = color.NRGBA{R: 0x7d, G: 0xf0, B: 0x9a, A: 0xff}
	coral  = color.NRGBA{R: 0xff, G: 0x96, B: 0x85, A: 0xff}
	gray   = color.NRGBA{R: 0x8d, G: 0x94, B: 0xa1, A: 0xff}

	cube = Drawing{Lines: [][]float32{{8, 1.5, 14, 4.5, 14, 11.5, 8, 14.5, 2, 11.5, 2, 4.5, 8, 1.5}, {2, 4.5, 8, 7.5, 14, 4.5}, {8, 7.5, 8, 14.5}}}
)

var components = [...]Component{
	scene.NoIcon:     {gray, Drawing{Rings: [][3]float32{{8, 8, 4}}, Discs: [][3]float32{{8, 8, 1.3}}}},
	scene.IconCamera: {pale, Drawing{Fills: [][]float32{{1, 4, 10, 4, 10, 12, 1, 12}, {10, 8, 15, 4.5, 15, 11.5}}}},
	scene.IconSun: {yellow, Drawing{Discs: [][3]float32{{8, 8, 3}}, Lines: [][]float32{
		{8, 1, 8, 3.2}, {8, 12.8, 8, 15}, {1, 8, 3.2, 8}, {12.8, 8, 15, 8},
		{3, 3, 4.6, 4.6}, {13, 3, 11.4, 4.6}, {3, 13, 4.6, 11.4}, {13, 13, 11.4, 11.4},
	}}},
	scene.IconBulb: {yellow, Drawing{Discs: [][3]float32{{8, 6, 4.5}}, Fills: [][]float32{{5, 9, 11, 9, 10, 12, 6, 12}}, Lines: [][]float32{{6.2, 13.7, 9.8, 13.7}}}},
	scene.IconSpot: {yellow, Drawing{Fills: [][]float32{{6.5, 1.5, 9.5, 1.5, 12, 8, 4, 8}}, Lines: [][]float32{{4.5, 10, 3, 14}, {8, 10, 8, 14.5}, {11.5, 10, 13, 14}}}},
	scene.IconStar: {yellow, Drawing{Lines: [][]float32{
		{8, 1.5, 9.9, 6, 14.7, 6.3, 11, 9.5, 12.1, 14.2, 8, 11.7, 3.9, 14.2, 5, 9.5, 1.3, 6.3, 6.1, 6, 8, 1.5},
	}}},
	scene.IconFlag: {coral, Drawing{Lines: [][]float32{{3.5, 1.5, 3.5, 15}}, Fills: [][]float32{{4, 1.5, 14, 5.2, 4, 9}}}},
	scene.IconWind: {cyan, Drawing{Lines: [][]float32{
		{1.5, 5.5, 8, 5.5, 9.5, 4.8, 10, 3.4, 9.2, 2, 7.7, 1.7, 6.5, 2.5},
		{1, 8.3, 12.7, 8.3, 14.2, 7.6, 14.7, 6.2, 13.9, 4.9, 12.4, 4.7},
		{2.5, 11, 10, 11, 11.4, 11.7, 11.8, 13, 11, 14.3, 9.6, 14.5, 8.6, 13.8},
	}}},
	scene.IconParticles: {coral, Drawing{Discs: [][3]float32{{8, 12.5, 2.4}, {3.5, 8, 1.7}, {12.3, 7.5, 1.8}, {7.7, 5.8, 1.4}, {3.5, 2.7, 1}, {12, 2.3, 1.1}}}},
	scene.IconPath:      {cyan, Drawing{Lines: [][]float32{{2.5, 13, 5.5, 5, 10.5, 11, 13.5, 3}}, Discs: [][3]float32{{2.5, 13, 2}, {13.5, 3, 2}}}},
	scene.IconScript:    {coral, Drawing{Lines: [][]float32{{4.5, 4.5, 1.2, 8, 4.5, 11.5}, {11.5, 4.5, 14.8, 8, 11.5, 11.5}, {9.3, 2.5, 6.7, 13.5}}}},
	scene.IconJoint:     {violet, Drawing{Rings: [][3]float32{{4, 12, 2.5}, {12, 4, 2.5}}, Lines: [][]float32{{5.8, 10.2, 10.2, 5.8}}}},
	scene.IconBody:      {green, cube},
	scene.IconModel:     {silver, cube},
	scene.IconImage:     {violet, Drawing{Lines: [][]float32{{1.5, 2.5, 14.5, 2.5, 14.5, 13.5, 1.5, 13.5, 1.5, 2.5}}, Fills: [][]float32{{3, 12, 6.5, 7, 10.5, 12}}, Discs: [][3]float32{{11, 6, 1.5}}}},
	scene.IconText:      {silver, Drawing{Lines: [][]float32{{3, 5, 3, 2.5, 13, 2.5, 13, 5}, {8, 2.5, 8, 13.5}, {5.5, 13.5, 10.5, 13.5}}}},
	scene.IconSound:     {cyan, Drawing{Fills: [][]float32{{2, 6, 5, 6, 5, 10, 2, 10}, {4.5, 6, 9, 2.5, 9, 13.5, 4.5, 10}}, Lines: [][]float32{{11.5, 4.5, 13, 6.5, 13, 9.5, 11.5, 11.5}}}},
	scene.IconZone:      {green, Drawing{Lines: [][]float32{{2, 6, 2, 2, 6, 2}, {10, 2, 14, 2, 14, 6}, {14, 10, 14, 14, 10, 14}, {6, 14, 2, 14, 2, 10}}}},
}
