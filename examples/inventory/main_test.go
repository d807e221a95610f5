package main

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

type player struct {
	*enginetest.Game
	game *game
	t    *testing.T
}

func play(t *testing.T) player {
	g := new(game)
	p := player{enginetest.New(t, engine.Options{Width: 854, Height: 480, Samples: 1, Validate: true}, g.setup), g, t}
	p.Run(1)
	return p
}

func (p player) sees(texts ...string) {
	p.t.Helper()
	assert.Subset(p.t, p.Engine().UI().Texts(), texts)
}

func (p player) rect(name string) math32.Box2 {
	p.t.Helper()
	n := p.Engine().UI().Find(name)
	require.NotNil(p.t, n, name)
	return n.Rect()
}

func (p player) taps(buttons ...input.Button) {
	for _, b := range buttons {
		p.Tap(b)
	}
}

func TestWithTheMouse(t *testing.T) {
	p := play(t)
	drag := func(from, to string) { p.Drag(p.rect(from).Center(), p.rect(to).Center()) }
	drag("Pack 1", "Shield")
	p.sees("Attack 1", "Defence 4", "Load 4")
	drag("Pack 1", "Weapon")
	drag("Pack 3", "Shield")
	p.sees("Attack 6", "Defence 9", "Load 12")
	drag("Weapon", "Pack 4") // the cordial there is no weapon
	p.sees("Attack 6")
	drag("Pack 2", "Weapon")
	p.Run(40)
	p.sees("Attack 9", "Felling axe")
	assert.Equal(t, "Reed sword", p.game.inventory.pack[1].item.name)

	p.ClickText("Sort by")
	p.ClickText("Name")
	assert.Equal(t, "Apple", p.game.inventory.pack[0].item.name)

	p.Click(p.rect("Minimap").Min.AddScaled(places[2].at, 2))
	p.Run(70)
	p.sees("Cinder Mine")
	assert.False(t, p.game.dialogue.finished())
	p.ClickText("Next")
	assert.True(t, p.game.dialogue.finished())
}

func TestWithAGamepad(t *testing.T) {
	const south, east, left, right, down = input.PadSouth, input.PadEast, input.PadLeft, input.PadRight, input.PadDown
	p := play(t)
	p.Run(40)
	p.sees("Reed sword")
	p.taps(south, right, east, left)
	assert.Equal(t, "Reed sword", p.game.inventory.pack[0].item.name)
	p.taps(south, down, left, south) // the helmet's slot refuses it
	p.sees("Attack 1")
	p.taps(left, left, south)
	p.sees("Attack 6", "Load 7")

	p.taps(right, right, right, down, down, down, south, down, down, south)
	p.sees("Weight")
	assert.Equal(t, "Felling axe", p.game.inventory.pack[0].item.name)

	p.taps(right, south)
	p.Run(70)
	p.sees("Gull Tower")
	p.taps(down, south)
	assert.True(t, p.game.dialogue.finished())
}

func TestTheLineAppearsInSharpColours(t *testing.T) {
	p := play(t)
	// count returns the pixels of each colour in the line, each of which must be one of a square of four.
	count := func() map[color.RGBA]int {
		seen, picture, box := map[color.RGBA]int{}, p.Screenshot(), p.game.dialogue.words.Rect()
		for y := int(box.Min.Y); y < int(box.Max.Y); y++ {
			for x := int(box.Min.X); x < int(box.Max.X); x++ {
				if seen[picture.RGBAAt(x, y)]++; picture.RGBAAt(x, y) != picture.RGBAAt(x&^1, y&^1) {
					require.Fail(t, "off the art's grid", "%d, %d", x, y)
				}
			}
		}
		return seen
	}
	blue, coinEdge, red := color.RGBA{0x6c, 0xc4, 0xf0, 255}, color.RGBA{0xe0, 0xa0, 0x40, 255}, color.RGBA{0xf0, 0x60, 0x5d, 255}
	p.Run(75) // 63 letters
	early := count()
	assert.Positive(t, early[blue])
	assert.Positive(t, early[coinEdge])
	assert.Zero(t, early[red])
	p.Run(120)
	assert.Positive(t, count()[red])
}
