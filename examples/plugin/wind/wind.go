// Package wind is a plugin: boxes of gusting air, which push bodies and are drawn as streaks.
//
//	err := e.Use(wind.Plugin())
//	e.Scene().Spawn(scene.At(0, 2, 0), wind.Default())
package wind

import (
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// Wind blows along its entity's +X, within a box around it.
type Wind struct {
	Size    math32.Vector3
	Speed   float32 // at a strength of 1
	Drag    float32 // newtons on a body for each m/s that it lags behind the air
	Gusts   Gusts   // zero is a steady wind
	Streaks int

	// The simulation's state. In a component it rolls back, and is in saved games.
	age          float64 // seconds
	travel, step float64 // metres that the air has gone: in all, and in the last step
}

// Default returns a breeze.
func Default() Wind { return Wind{Size: math32.Vec3(10, 4, 6), Speed: 5, Drag: 0.5, Streaks: 24} }

// RequiredPlugin has an engine that lacks the plugin warn of it.
func (Wind) RequiredPlugin() string { return "example.wind" }

// Plugin returns the feature, for an engine's Use.
func Plugin() plugin.Plugin {
	return plugin.Plugin{
		Name:   "example.wind",
		Assets: []*library.Kind{gustKind()},
		Components: []plugin.Component{plugin.ComponentOf("example.Wind", scene.TypeOptions[Wind]{
			Default: Default,
			Icon:    scene.IconWind,
			Fields: scene.Fields{
				"Size":    {Min: 0.1, Max: math.Inf(1), Unit: "m"},
				"Speed":   {Min: 0, Max: 30, Unit: "m/s"},
				"Drag":    {Min: 0, Max: 5, Unit: "kg/s", Tooltip: "How hard the air grips a body"},
				"Streaks": {Min: 0, Max: maxStreaks},
			},
		})},
		Subsystem: newSubsystem,
	}
}

// air is the plugin's part of one scene.
type air struct {
	scene  *scene.Scene
	blown  *ecs.Query1[Wind] // writes
	drawn  *ecs.Query1[Wind] // only reads
	bodies *ecs.Query1[scene.Body]
}

func newSubsystem(s *scene.Scene) (plugin.Subsystem, error) {
	w := s.World()
	a := &air{s, ecs.NewQuery1(w, ecs.Write[Wind]()), ecs.NewQuery1(w, ecs.Read[Wind]()), ecs.NewQuery1(w, ecs.Read[scene.Body]())}
	return plugin.Subsystem{
		Tasks:   []plugin.Task{{Phase: plugin.PreStep, Modes: plugin.Simulate | plugin.Play, Run: a.blow}},
		Extract: a.draw,
	}, nil
}

func (a *air) blow(ctx *script.Context) {
	for e, zone := range a.blown.All() {
		speed := zone.Speed * zone.Gusts.Get(ctx.Assets()).At(zone.age)
		zone.step = float64(speed * ctx.Delta())
		zone.age, zone.travel = zone.age+float64(ctx.Delta()), zone.travel+zone.step

		toWorld := a.scene.WorldMatrix(e)
		toBox, ok := toWorld.Inverse()
		if !ok {
			continue // it is scaled to nothing
		}
		flow := toWorld.MulDirection(math32.Vec3(1, 0, 0)).Normalize().Scale(speed)
		for other, body := range a.bodies.All() {
			if !zone.box().Contains(toBox.MulPoint(a.scene.WorldMatrix(other).Translation())) {
				continue
			}
			if solid := a.scene.BodyOf(other); solid != 0 {
				ctx.Fail(ctx.Physics().ApplyForce(solid, flow.Sub(body.Velocity).Scale(zone.Drag)))
			}
		}
	}
}

func (w *Wind) box() math32.Box3 { return math32.Box3{Min: w.Size.Scale(-0.5), Max: w.Size.Scale(0.5)} }
