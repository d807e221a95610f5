package navigation

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/nav/crowd"
	"github.com/ingot3d/ingot/physics"
)

// Name is the plugin's, for others to order themselves by.
const Name = "ingot.navigation"

// Plugin returns the feature, for an engine's Use. Agents steer at the start of each fixed step, before scripts' OnFixedUpdate.
func Plugin() plugin.Plugin {
	return plugin.Plugin{
		Name: Name, After: []string{plugin.RigidBodies},
		Components: components(), Assets: []*library.Kind{meshKind()}, Subsystem: newSubsystem,
	}
}

type subsystem struct {
	scene      *scene.Scene
	surfaces   *ecs.Query1[Surface]
	agents     *ecs.Query1[Agent]
	bystanders *ecs.Query1[scene.Character]
	characters *ecs.Store[scene.Character]
	bodies     *ecs.Store[scene.Body]
	colliders  *ecs.Store[scene.Collider]
	solid      *ecs.Query1[scene.Collider]
	agentStore *ecs.Store[Agent]
	overlays   overlays
	level      level

	fields   []*field // by surface, in the query's order
	stepping bool     // the meshes stand as they were at the start of this step

	// Scratch.
	spare   []*field
	walkers []walker
	members []crowd.Agent
	driven  []int // the walkers that the first members are
	path    []nav.Waypoint
	hits    []physics.Hit
}

func newSubsystem(s *scene.Scene) (plugin.Subsystem, error) {
	w := s.World()
	sub := &subsystem{
		scene: s, surfaces: ecs.NewQuery1(w, ecs.Read[Surface]()), agents: ecs.NewQuery1(w, ecs.Read[Agent]()),
		bystanders: ecs.NewQuery1(w, ecs.Read[scene.Character](), ecs.Without[Agent]()),
		characters: ecs.StoreOf[scene.Character](w), bodies: ecs.StoreOf[scene.Body](w), colliders: ecs.StoreOf[scene.Collider](w),
		solid:      ecs.NewQuery1(w, ecs.Read[scene.Collider](), ecs.IncludeDisabled()),
		agentStore: ecs.StoreOf[Agent](w), overlays: newOverlays(w), level: newLevel(s),
	}
	scene.Provide(s, sub)
	sub.agentStore.OnRemove(sub.letGo)
	w.AfterRestore(func() { sub.stepping = false })
	return plugin.Subsystem{
		Tasks: []plugin.Task{
			{Phase: plugin.PreStep, Run: sub.step},
			{Phase: plugin.PostStep, Run: func(*script.Context) { sub.stepping = false }},
			{Phase: plugin.EndFrame, Modes: plugin.Always, Run: sub.readyDrawing},
		},
		Extract: sub.draw,
	}, nil
}

func (s *subsystem) step(ctx *script.Context) {
	s.listFields()
	s.gatherOverlays(true)
	for _, f := range s.fields {
		s.refresh(f)
	}
	s.stepping = true
	if s.gatherWalkers(); len(s.walkers) > 0 {
		for _, f := range s.fields {
			ctx.Fail(s.walk(f, ctx.Delta()))
		}
	}
}
