package main

import "strings"

// logo is the game's name in cast gold: the font's letters made large, bevelled and given depth.
func logo() canvas {
	const name, size, advance, depth = "FOUNDRY", 4, 28, 4
	in := func(x, y int) bool {
		if x < 0 || y < 0 || x >= advance*len(name) || y >= 7*size {
			return false
		}
		row := strings.Fields(glyphs[rune(name[x/advance])])[y/size] + ".."
		return row[x%advance/size] == '#' || x%advance >= size && row[x%advance/size-1] == '#'
	}
	c := newCanvas(advance*len(name), 7*size+depth+4)
	return c.paint(2, 2, advance*len(name), 7*size+depth, func(x, y int) byte {
		switch {
		case in(x, y) && (!in(x, y-1) || !in(x-1, y)):
			return ramp("wwY", float64(y)/28, x, y)
		case in(x, y) && (!in(x, y+1) || !in(x+1, y)):
			return 'r'
		case in(x, y):
			return ramp("wYYyyo", float64(y)/27, x, y)
		case in(x, y-depth/2) || in(x, y-depth):
			return 'R'
		}
		return 0
	}).outlined('k').outlined('k')
}

// hearts is a sheet of 11 by 10 cells: full, and lost.
func hearts() canvas {
	const heart = ".rr...rr. rwor.rrrR rorrrrrrR rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rrR... ....R...."
	c := newCanvas(22, 10)
	c.text(1, 1, heart)
	c.text(12, 1, strings.NewReplacer("r", "d", "w", "s", "o", "s", "R", "n").Replace(heart))
	return c.outlined('k')
}

// panel is a riveted plate, to be sliced 7 pixels from each edge.
func panel() canvas {
	return drawing(`
		.llllllllllll.
		lssssssssssssd
		lskkkkkkkkkksd
		lsk00000000ksd
		lsk0y0000y0ksd
		lsk00000000ksd
		lsk00000000ksd
		lsk00000000ksd
		lsk00000000ksd
		lsk0y0000y0ksd
		lsk00000000ksd
		lskkkkkkkkkksd
		lssssssssssssd
		.dddddddddddd.`)
}

// button is sliced 3 pixels from each edge.
func button(face, light, shade byte) canvas {
	inks := strings.NewReplacer("F", string(face), "L", string(light), "S", string(shade))
	return drawing(inks.Replace(".LLLL. LFFFFS LFFFFS LFFFFS LFFFFS .SSSS."))
}
