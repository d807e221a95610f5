package animation

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/internal/suggest"
)

// frameEvents are those of the last Advance, each with its entity.
type frameEvents struct {
	events   []scene.FrameEvent
	entities []ecs.Entity
}

func (a *Animators) advanceTag(e ecs.Entity, was *scene.SpriteAnimator) {
	next := *was
	var found bool
	if a.frames.events, found = a.scene.Tools().AdvanceTag(&next, a.dt, a.frames.events); !found {
		a.warn(e, fault{sheet: was.Sheet, clip: was.Tag})
	}
	for len(a.frames.entities) < len(a.frames.events) {
		a.frames.entities = append(a.frames.entities, e)
	}
	if !sameTime(next.Time, was.Time) || next.Ended != was.Ended {
		*a.spriteStore.Write(e) = next
	}
}

func (a *Animators) step(ctx *script.Context) {
	a.Advance(ctx.Delta())
	for i, event := range a.frames.events {
		script.Send(ctx, a.frames.entities[i], event)
	}
}

func (a *Animators) warnOfTag(e ecs.Entity, f fault) {
	assets := a.scene.Assets()
	if s := f.sheet.Get(assets); s == nil {
		a.scene.Warn(e, "its SpriteAnimator's Sheet was released, so nothing is shown; keep it loaded")
	} else if !assets.Missing(f.sheet) { // of which loading has warned
		names := slices.DeleteFunc(slices.Sorted(maps.Keys(s.Tags)), func(name string) bool { return name == "" })
		if _, near := suggest.Closest(f.clip, names); !near { // a list should show the animations before the single frames
			slices.SortStableFunc(names, func(x, y string) int { return min(len(s.Tags[y].Frames), 2) - min(len(s.Tags[x].Frames), 2) })
		}
		a.scene.Warn(e, fmt.Sprintf("its sheet has no tag %.80q, and shows its first frame; %s", f.clip, suggest.Advice(f.clip, names)))
	}
}
