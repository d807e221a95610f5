// Command physrun steps a scene file, and prints the times and the final poses as JSON.
//
//	physrun [-threads N] [-cpuprofile FILE] SCENE
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/ingot3d/ingot/physics/internal/scenefile"
)

type result struct {
	MsPerStep float64      `json:"ms_per_step"`
	P99Ms     float64      `json:"p99_ms"`
	Awake     int          `json:"awake"`
	StateHash string       `json:"state_hash"`
	Positions [][3]float32 `json:"positions"`
	Rotations [][4]float32 `json:"rotations"`
}

const usage = "usage: physrun [-threads N] [-cpuprofile FILE] SCENE"

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "physrun:", err)
		os.Exit(1)
	}
}

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("physrun", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	threads, profile := flags.Int("threads", 1, ""), flags.String("cpuprofile", "", "")
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		_, err = fmt.Fprintln(out, usage)
		return err
	case err != nil:
		return fmt.Errorf("%w; %s", err, usage)
	case flags.NArg() != 1:
		return errors.New(usage)
	case *threads < 1:
		return errors.New("-threads must be at least 1")
	}
	scene, err := load(flags.Arg(0), *threads)
	if err != nil {
		return err
	}
	defer scene.World.Close()
	if *profile != "" {
		file, err := os.Create(*profile)
		if err != nil {
			return err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	r, err := measure(scene)
	if err != nil {
		return err
	}
	return json.NewEncoder(out).Encode(r)
}

func load(path string, threads int) (*scenefile.Scene, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	scene, err := scenefile.Read(file, threads)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return scene, nil
}

func measure(scene *scenefile.Scene) (*result, error) {
	w, times := scene.World, make([]time.Duration, scene.Steps)
	var total time.Duration
	for i := range times {
		start := time.Now()
		if err := w.Step(scene.Step); err != nil {
			return nil, err
		}
		times[i] = time.Since(start)
		total += times[i]
	}
	r := &result{
		Awake: w.Stats().Awake, StateHash: fmt.Sprintf("%016x", w.Hash()),
		Positions: make([][3]float32, len(scene.Bodies)), Rotations: make([][4]float32, len(scene.Bodies)),
	}
	if slices.Sort(times); len(times) > 0 {
		r.MsPerStep, r.P99Ms = total.Seconds()*1e3/float64(len(times)), times[len(times)*99/100].Seconds()*1e3
	}
	for i, body := range scene.Bodies {
		s, _ := w.BodyState(body)
		r.Positions[i] = [3]float32{s.Position.X, s.Position.Y, s.Position.Z}
		r.Rotations[i] = [4]float32{s.Rotation.X, s.Rotation.Y, s.Rotation.Z, s.Rotation.W}
	}
	return r, nil
}
