// Stress measures what many objects or lights cost, through the ECS as a game would have them.
//
//	go run ./examples/stress -scene moving -count 100000 -headless -json
//
// To the usual report, -json adds copy_ms, the time that copy takes for 64 bytes
// an object, and heap_bytes_per_object, the live Go heap divided by the count.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"strconv"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/launch"
	"github.com/ingot3d/ingot/engine/window"
)

const maxCount = 10_000_000

// trial is a scene that can be asked for.
type trial struct {
	fill  func(e *engine.Engine, count int) error
	count int // unless -count is given
}

var trials = map[string]trial{
	"static": {fillStatic, 100_000},
	"moving": {fillMoving, 100_000},
	"lights": {fillLights, 1000},
}

// choice is what the command line asks for.
type choice struct {
	trial trial
	count int // 0 means the trial's own
}

func (c *choice) setScene(name string) error {
	found, ok := trials[name]
	switch {
	case name == "sprites":
		return errors.New("the engine draws no sprites; choose static, moving or lights")
	case !ok:
		return errors.New("choose static, moving or lights")
	}
	c.trial = found
	return nil
}

func (c *choice) setCount(text string) (err error) {
	if c.count, err = strconv.Atoi(text); err != nil || c.count < 1 || c.count > maxCount {
		return fmt.Errorf("give a whole number from 1 to %d", maxCount)
	}
	return nil
}

func program() launch.Program {
	c := &choice{trial: trials["static"]}
	return launch.Program{
		Name:    "stress",
		Usage:   "Draws many still objects, moving objects or lights, to measure their cost.",
		Options: engine.Options{Title: "Stress", Window: window.Desktop()},
		Frames:  120,
		Flags: func(flags *flag.FlagSet, _ *engine.Options) {
			flags.Func("scene", "`name` of the scene: static (the default), moving or lights", c.setScene)
			flags.Func("count", "`number` of objects (default 100000), or of lights (default 1000)", c.setCount)
		},
		Setup: func(e *engine.Engine) error {
			if c.count == 0 {
				c.count = c.trial.count
			}
			return c.trial.fill(e, c.count)
		},
		Report: func(*engine.Engine) map[string]any {
			heap := liveHeap()
			return map[string]any{"count": c.count, "heap_bytes_per_object": heap / uint64(c.count), "copy_ms": copyMilliseconds(c.count)}
		},
	}
}

func main() { os.Exit(program().Run(os.Args[1:], os.Stdout, os.Stderr)) }
