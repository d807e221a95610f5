// Stress measures what many objects or lights cost, through the ECS as a game would have them.
//
//	go run ./examples/stress -scene moving -count 100000 -headless -json
//
// The sprites scene goes through render alone, on four layers, and sprite-entities is its like through the ECS.
//
// To the usual report, -json adds copy_ms, the time that copy takes for 64 bytes
// an object, and heap_bytes_per_object, the live Go heap divided by the count. It adds pass_ms, the median
// GPU time of each pass, shadow_faces, those of lamps that were drawn, and shadow_faces_redrawn, those after the first frames.
package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
)

const maxCount = 10_000_000

// trial is a scene that can be asked for.
type trial struct {
	fill  func(e *engine.Engine, l load) error
	count int // unless -count is given
}

// load is how much a trial holds.
type load struct {
	count     int // 0 means the trial's own
	inView    int // of sprites, 0 means usualInView; of a crowd, all
	meshes    int // that still objects take in turn; 0 means one
	materials int // that runs of still objects take; 0 means one
	noLODs    bool

	model, clip string // of a crowd
	dungeon     dungeonOptions
}

func counted(fill func(e *engine.Engine, count int) error) func(*engine.Engine, load) error {
	return func(e *engine.Engine, l load) error { return fill(e, l.count) }
}

var trials = map[string]trial{
	"static":  {fillStatic, 100_000},
	"moving":  {counted(fillMoving), 100_000},
	"detail":  {fillDetail, 100_000},
	"lights":  {counted(fillLights), 1000},
	"sprites": {fillSprites, 100_000},
	"crowd":   {fillCrowd, 1000},
	"dungeon": {fillDungeon, 32},

	"sprite-entities": {fillSpriteEntities, 100_000},
	"particles":       {counted(fillParticles), 100_000},
}

func sceneNames() string { return strings.Join(slices.Sorted(maps.Keys(trials)), ", ") }

// choice is what the command line asks for.
type choice struct {
	trial trial
	load
}

func (c *choice) setScene(name string) error {
	found, ok := trials[name]
	if !ok {
		return errors.New("choose " + sceneNames())
	}
	c.trial = found
	return nil
}

func setCount(to *int) func(string) error {
	return func(text string) (err error) {
		if *to, err = strconv.Atoi(text); err != nil || *to < 1 || *to > maxCount {
			return fmt.Errorf("give a whole number from 1 to %d", maxCount)
		}
		return nil
	}
}

func program() launch.Program {
	c, passes := &choice{trial: trials["static"]}, new(passMeter)
	return launch.Program{
		Name:    "stress",
		Usage:   "Draws many objects, characters, lights, particles or sprites, to measure their cost.",
		Options: engine.Options{Title: "Stress", Window: window.Desktop()},
		Frames:  120,
		Flags: func(flags *flag.FlagSet, _ *engine.Options) {
			flags.Func("scene", "`name` of the scene (default static): "+sceneNames(), c.setScene)
			flags.Func("count", "`number` of objects (default 100000), or of lights or characters (default 1000), or of torches (default 32)", setCount(&c.count))
			flags.Func("meshes", "`number` of different meshes in the static scene (default 1)", setCount(&c.meshes))
			flags.Func("materials", "`number` of different materials in the static scene, each on objects side by side (default 1)", setCount(&c.materials))
			flags.BoolVar(&c.noLODs, "no-lods", false, "give the detail scene's mesh no levels of detail")
			flags.Func("in-view", "rough `number` of the sprites that a 1280 x 720 picture shows (default 20000), or of the crowd (default all)", setCount(&c.inView))
			flags.StringVar(&c.model, "model", "", "glTF `file` of the crowd's character (default a generated one)")
			flags.StringVar(&c.clip, "clip", "", "`name` of the clip that the crowd plays (default the model's first)")
			flags.StringVar(&c.dungeon.kit, "kit", "", "`folder` of KayKit's dungeon pieces (default boxes)")
			flags.BoolVar(&c.dungeon.shadows, "shadows", false, "have the dungeon's torches cast shadows")
			flags.BoolVar(&c.dungeon.occlusion, "occlusion", false, "give the dungeon ambient occlusion")
			flags.BoolVar(&c.dungeon.probes, "probes", false, "bake light probes for the dungeon first")
		},
		Setup: func(e *engine.Engine) error {
			if c.count == 0 {
				c.count = c.trial.count
			}
			if err := e.Use(passes.plugin()); err != nil {
				return err
			}
			return c.trial.fill(e, c.load)
		},
		Report: func(*engine.Engine) map[string]any {
			heap := liveHeap()
			report := map[string]any{"count": c.count, "heap_bytes_per_object": heap / uint64(c.count), "copy_ms": copyMilliseconds(c.count)}
			passes.report(report)
			return report
		},
	}
}

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }
