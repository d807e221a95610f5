package main

import (
	"math"
	"strings"
)

const smithBody = `
	....ooyyyo....
	...oooooyyo...
	..rooolllolll.
	..BBBBlcwBlcw.
	..rrrrltcrltc.
	..rFFFFFFFFF..
	.frFffkfffkf..
	.FrFffkfffkf..
	..rooffffFFo..
	..TTrooooooo..
	.TtttrooRRyo..
	.Ttttbrooyo...
	..TTbbarooa...
	...Bbbaarab...
	...BBBBByyB...
	...Bbbaaaab...`

const smithHammer = `
	.liil.
	slllls
	sllsls
	dssssd
	.dddd.
	..ab..
	..ab..
	..ab..
	..ab..
	..ab..`

// smith is a sheet of 24 by 24 cells: four at rest, six running, one rising and one falling.
func smith() canvas {
	const (
		stand  = "....dd..dd.... ....dd..dd.... ....bba.bba..."
		stride = "...ddd..ddd.a. .bdd......dba. .ba........b.."
		land   = "...ddd..dd.... ..bd.....dd... ..ba.....bba.."
		pass   = ".....dddd..... ....bbdd...... ......bba....."
		tuck   = "....dd..ddba.. ...dd....bb... ...ba........."
	)
	poses := []struct {
		legs            string
		bob, swing, arm int
	}{
		{stand, 0, 0, 0}, {stand, 0, 0, 0}, {stand, 1, 0, 0}, {stand, 1, 1, 0},
		{stride, -1, 1, -1}, {land, 1, -1, 0}, {pass, 0, 0, 1}, {stride, -1, 1, 2}, {land, 1, -1, 1}, {pass, 0, 0, 0},
		{tuck, -1, 2, -1}, {stride, -1, -2, 0},
	}
	c := newCanvas(24*len(poses), 24)
	for i, p := range poses {
		x, y := 24*i+5, 4+p.bob
		c.text(x-4, y+2+p.swing, smithHammer)
		c.text(x, 20+min(p.bob, 0), p.legs)
		c.text(x, y, smithBody)
		c.text(x-2, y+11, "fff FFF")
		c.text(x+11+p.arm/2, y+12-p.arm, "ff FF")
	}
	return c.outlined('k')
}

// ingot is a sheet of 16 by 8 cells, from white heat to cold iron.
func ingot() canvas {
	const bar = "...AAAAAAAA... ..ACCCCCCCCD.. ..ACAACCCCCD.. .ACCCCCCCCCDD. .ACCCCCCCDDDD. DDDDDDDDDDDEEE"
	c := newCanvas(16*5, 8)
	for i, inks := range []string{"wYyo", "Yyor", "yorR", "orRB", "lsdn"} {
		c.text(16*i+1, 1, strings.NewReplacer("A", inks[:1], "C", inks[1:2], "D", inks[2:3], "E", inks[3:]).Replace(bar))
	}
	return c.outlined('k')
}

// slag is a sheet of 18 by 18 cells, in which a scowling lump's cracks pulse.
func slag() canvas {
	const lump = `
		.....ss.sss.....
		...sslsXsddsd...
		..slssdXdddddd..
		.sssddddXXddddn.
		.ssdddddddXddnn.
		ssdkkdddddddkknn
		sddYYkkdddkkYYnn
		sddYwYYkdkYYwYnn
		.XddYYYdddYYYnn.
		ddXXdddddddnnnXX
		ddddXdkkkkknXXnn
		.ddddkZXZXZknnn.
		.dddnkXXXXXknnn.
		..nnnnnnXnnnnn..
		...nnnnXnnnnn...
		.....nnXn.n.....`
	c := newCanvas(18*3, 18)
	for i, inks := range []string{"ro", "oy", "yw"} {
		c.text(18*i+1, 1, strings.NewReplacer("X", inks[:1], "Z", inks[1:]).Replace(lump))
	}
	return c.outlined('k')
}

func ladle() canvas {
	c := newCanvas(32, 36)
	c.text(2, 1, strings.Repeat(".............ls .............sd .............d. ", 2))
	c.text(2, 7, "....llllllllllllllllllll.... ..llssssssssssssssssssssdd.. .lsd....................dsd. "+strings.Repeat("ls........................sd ", 11))
	c.paint(4, 16, 24, 19, func(x, y int) byte {
		if inset := y * y * y / 1100; x < inset || x >= 24-inset {
			return 0
		}
		if y == 4 || y == 12 {
			return "nnnl"[x%4]
		}
		if y > 16 {
			return 'n'
		}
		return ramp("slsssdddnn", float64(x)/23, x, y)
	})
	c.text(3, 13, ".......yYYwwwwYYy......... ...oyyYYYYwwYYYYYYyyyoo... iillllyYyllllllllyyssssssd sssssssYydddddddddoddddnnn .......yo................. .......o..................")
	c.text(1, 20, "lll........................sss lys........................syd ssd........................ddd")
	return c.outlined('k')
}

func trolley() canvas {
	return drawing(`
		..lll..........lll..
		.lsdsd........lsdsd.
		YYYYYYYYYYYYYYYYYYYy
		yynnyyynnyyynnyyynno
		ynnyyynnyyynnyyynnyo
		oooooooooooooooooooo
		.......dssssd.......`)
}

func anvil() canvas {
	return drawing(`
		......iiiiiiiiiiiiii
		illllllllllllllllsss
		.dsssssssssssssssdd.
		...ddddssssssdddd...
		........sssddd......
		........sssddd......
		......lsssssdddd....
		.....dddddddnnnnn...
		.....aaaaaabbbbbB...
		.....abbabbbBbbBB...
		.....abbabbbBbbBB...
		....aabbbbbbBbBBBB..`)
}

func lamp() canvas {
	return drawing("...s... ..lsd.. .lssdd. lsssddd .yYwYy. .yYwYy. .oyYyo. .sssdd. " + strings.Repeat("...d... ", 20) + "..sdn.. ..sdn.. .ssdnn.")
}

// glow is white, fading from its middle, for the game to tint and add.
func glow() canvas {
	c := painting(48, 48, func(int, int) byte { return 'w' })
	for i := range 48 * 48 {
		c.Pix[4*i+3] = byte(255 * math.Pow(max(0, 1-distance(i%48, i/48, 24, 24)/24), 3))
	}
	return c
}
