package timer

import (
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

// Plugin runs each [Alarm] and [Lifetime]. Every engine starts with it.
func Plugin() plugin.Plugin {
	seconds := scene.Field{Max: math.Inf(1), Unit: "s"}
	return plugin.Plugin{
		Name: plugin.Timers,
		Components: []plugin.Component{
			plugin.ComponentOf("ingot.Alarm", scene.TypeOptions[Alarm]{
				Default: func() Alarm { return Alarm{Timer: Timer{Duration: 1}} },
				Fields: scene.Fields{
					"Duration": seconds, "Elapsed": seconds,
					"Target": {Tooltip: "Gets a Timeout. This entity is destroyed when the alarm ends, or if there is no target"},
				},
			}),
			plugin.ComponentOf("ingot.Lifetime", scene.TypeOptions[Lifetime]{
				Default: func() Lifetime { return Lifetime{Seconds: 1} },
				Fields:  scene.Fields{"Seconds": seconds, "Elapsed": seconds},
			}),
		},
		Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
			return plugin.Subsystem{Tasks: []plugin.Task{
				{Phase: plugin.PreStep, Run: runLifetimes(s.World())},
				{Phase: plugin.PreStep, Run: runAlarms(s.World())},
			}}, nil
		},
	}
}

func runLifetimes(w *ecs.World) func(*script.Context) {
	all := ecs.NewQuery1(w, ecs.Write[Lifetime]())
	return func(ctx *script.Context) {
		for e, l := range all.All() {
			t := Timer{Duration: l.Seconds, Elapsed: l.Elapsed}
			t.Tick(ctx.Delta())
			if l.Elapsed = t.Elapsed; t.Done() {
				w.Destroy(e)
			}
		}
	}
}

func runAlarms(w *ecs.World) func(*script.Context) {
	all, disabled := ecs.NewQuery1(w, ecs.Write[Alarm]()), ecs.StoreOf[ecs.Disabled](w)
	return func(ctx *script.Context) {
		for e, a := range all.All() {
			if disabled.Has(a.Target) {
				continue
			}
			if laps := a.Tick(ctx.Delta()); laps > 0 {
				script.Send(ctx, a.Target, Timeout{a.Name, e, laps})
			}
			if a.Done() || !w.Alive(a.Target) {
				w.Destroy(e)
			}
		}
	}
}
