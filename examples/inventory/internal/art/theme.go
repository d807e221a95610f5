package art

import (
	"strings"

	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

// Theme returns a pixel-art theme, 240 units high or a little more.
func Theme(font *text.Font) ui.Theme {
	return ui.Theme{
		PixelArt: true, FitHeight: 240,
		Font: font, TextSize: FontSize, ControlHeight: 17, ControlWidth: 56,
		Spacing: opt.Of[float32](4), Padding: opt.Of[float32](8),
		Text: Color('w'), Accent: Color('y'),

		Panel:  nineSlice(5, `.kkkkkkkkk. kyyYoooYyyk kywYkkkYwyk kYYkvvvkYYk kokvNNNNkok kokvNNNNkok kokvNNNNkok kYYkNNNkYYk kywYkkkYwyk kyyYOOOYyyk .kkkkkkkkk.`),
		Button: bevel('l', 'V', 'v'), Hovered: bevel('Y', 'o', 'O'), Pressed: bevel('k', 'O', 'O'), Disabled: bevel('v', 'N', 'n'),
		Field: bevel('n', 'n', 'n'),
		Slot:  bevel('k', 'n', 'v'), SlotHovered: bevel('N', 'v', 'V'), SlotAccepting: nineSlice(2, `.kkk. kFFFk kFnFk kFFFk .kkk.`),
		FocusRing: nineSlice(4, `.yyy.yyy. yw.....wy y.......y y.......y ......... y.......y y.......y yw.....wy .yyy.yyy.`),
		Tooltip:   nineSlice(2, `.kkk. klllk klklk klllk .kkk.`),
		Rail:      bevel('n', 'n', 'n'), Filled: Bar("yYo"), Handle: bevel('w', 's', 'S'),
	}
}

// Bar returns the fill of a bar, from the letters of its light, middle and dark colours.
func Bar(shades string) ui.Skin { return bevel(shades[0], shades[1], shades[2]) }

func bevel(top, face, bottom byte) ui.Skin {
	shades := strings.NewReplacer("1", string(top), "2", string(face), "3", string(bottom))
	return nineSlice(2, shades.Replace(`.kkk. k111k k222k k333k .kkk.`))
}

func nineSlice(edge float32, letters string) ui.Skin {
	return ui.Skin{Image: drawing(letters), Slice: ui.Inset(edge)}
}
