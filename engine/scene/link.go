package scene

import (
	"github.com/ingot3d/ingot/engine/internal/backstage/link"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func init() {
	link.NewScene, link.LoadScene, link.ParseScene = newScene, load, parse
	link.NewTypes, link.Register = newTypes, (*Types).register
	link.Sync, link.Step, link.Listen = (*Scene).sync, (*Scene).step, (*Scene).listen
	link.Animate, link.Sample = (*Scene).animate, (*Animator).pose
	link.Review, link.Physics = (*Scene).review, func(s *Scene) *physics.World { return s.bodies.physics }
	link.SetBlend, link.Drawn = (*Scene).setBlend, (*Scene).drawn
	link.DrawnUnder, link.DrawnRotation = (*Scene).drawnUnder, (*Scene).drawnRotation
}

var (
	freedAssets = link.Freed.(func(*library.Library) uint64)
	fitShape    = link.Shape.(func(*library.Library, library.Model, math32.Vector3) (*physics.Shape, error))
	placeholder = link.AddPlaceholder.(func(l *library.Library, kind library.Handle, source library.Source) library.Handle)
)
