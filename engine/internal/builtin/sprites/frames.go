package sprites

import (
	"math"

	"github.com/ingot3d/ingot/asset/sheet"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// cell is what an animator shows: pixels of its sprite's texture, or a frame of its sheet. It is zero for neither.
type cell struct {
	source math32.Box2
	frame  *sheet.Frame
	lost   bool // the sheet was released
	screen bool // its layer's, which a rotated frame's turn depends on
}

func (p *Sprites) cellOf(a *scene.SpriteAnimator, l *layer) cell {
	switch {
	case a == nil:
		return cell{}
	case !a.UsesSheet():
		return cell{source: a.Source()}
	}
	frame := a.Frame(p.scene.Assets())
	return cell{frame: frame, lost: frame == nil, screen: l.settings.Screen}
}

// followTurn has a sprite placed again if its frame lies another way in the sheet than the last did.
func (p *Sprites) followTurn(e ecs.Entity) {
	var turn uint32
	if c := p.cells.Get(e); c.frame != nil && c.frame.Rotated {
		if turn = slotTurned; c.screen {
			turn |= slotTurnedBack
		}
	}
	if s := p.slots.At(e); s.layer&(slotTurned|slotTurnedBack) != turn {
		s.layer = s.layer&^(slotTurned|slotTurnedBack|slotUpright) | turn
		p.Queue(e)
	}
}

// turned does to a sprite's place what [render.Sprite.WithFrame] does for a rotated frame.
func (s *slot) turned(angle float32, scale math32.Vector2) (float32, math32.Vector2) {
	if s.layer&slotTurnedBack != 0 {
		return angle - math.Pi/2, math32.Vec2(scale.Y, scale.X)
	}
	return angle + math.Pi/2, math32.Vec2(scale.Y, scale.X)
}
