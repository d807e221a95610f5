package multiplayer

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// band moves priorities apart: the camera of a player here is used before one that nobody owns, and that before another player's.
const band = 1 << 20

// cameras shows each player at this machine their own, and splits the screen among them.
type cameras struct {
	solid *ecs.Query1[scene.Camera]
	flat  *ecs.Query1[scene.Camera2D]
}

func newCameras(s *scene.Scene) *cameras {
	return &cameras{ecs.NewQuery1(s.World(), ecs.Write[scene.Camera]()), ecs.NewQuery1(s.World(), ecs.Write[scene.Camera2D]())}
}

// arrange leaves alone those that draw to a target, or have a viewport of the game's choosing. The next step undoes it.
func (c *cameras) arrange(m *match) {
	split := 1
	for e := range c.solid.All() {
		split = max(split, 1+m.localOf(m.table.seatOf(e)))
	}
	for e := range c.flat.All() {
		split = max(split, 1+m.localOf(m.table.seatOf(e)))
	}
	place := func(e ecs.Entity, viewport *math32.Box2, priority *int) {
		if *viewport != (math32.Box2{}) && *viewport != math32.Rect(0, 0, 1, 1) {
			return
		}
		seat := m.table.seatOf(e)
		local := m.localOf(seat)
		if local >= 0 {
			*priority += band
		} else if seat >= 0 {
			*priority -= band
		}
		if split > 1 {
			*viewport = pane(max(local, 0), split)
		}
	}
	for e, camera := range c.solid.All() {
		if camera.Target == 0 {
			place(e, &camera.Viewport, &camera.Priority)
		}
	}
	for e, camera := range c.flat.All() {
		if camera.Target == 0 {
			place(e, &camera.Viewport, &camera.Priority)
		}
	}
}

// pane is a player's share of the screen. Two are side by side, and the last of a grid takes the rest of its row.
func pane(player, players int) math32.Box2 {
	columns := int(math32.Ceil(math32.Sqrt(float32(players))))
	rows, across := (players+columns-1)/columns, 1
	if player == players-1 {
		across = columns - player%columns
	}
	width, height := 1/float32(columns), 1/float32(rows)
	return math32.Rect(float32(float32(player%columns)*width), float32(float32(player/columns)*height), float32(float32(across)*width), height)
}
