// Command netstress has bots push props about an engine scene, over a simulated network, and
// reports whether every machine agrees, the traffic, and what a rollback costs.
//
//	go run ./examples/netstress -clients 8 -bodies 300 -ticks 600 -latency 150 -loss 10 -seed 1 -json
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"time"
)

type options struct {
	clients, bodies, ticks int
	latency                time.Duration
	loss                   float64
	seed                   uint64
	json                   bool
}

func main() {
	if err := run(os.Args[1:], os.Stdout, os.Stderr); err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "netstress:", err)
		os.Exit(1)
	}
}

func run(args []string, stdout, stderr io.Writer) error {
	o, err := parse(args, stdout)
	if err != nil {
		return err
	}
	r, err := play(o, slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelWarn})))
	switch {
	case err != nil:
	case o.json:
		err = json.NewEncoder(stdout).Encode(r)
	default:
		_, err = fmt.Fprintf(stdout, "step %d: hashes %v\n%d desyncs, %d rollbacks, %d bytes a second for a client, %d to join\na step takes %.3f ms; frames, by their steps: %v\n",
			r.Step, slices.Compact(slices.Clone(r.Hashes)), r.Desyncs, r.Rollbacks, r.BytesPerSecond, r.JoinBytes, r.StepMS, r.FrameMS)
	}
	if err == nil && (r.Desyncs > 0 || len(slices.Compact(r.Hashes)) > 1) {
		err = errors.New("the machines did not agree")
	}
	return err
}

func parse(args []string, help io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("netstress", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.IntVar(&o.clients, "clients", 8, "players, from 1 to 54")
	flags.IntVar(&o.bodies, "bodies", 300, "props, which never sleep, up to 5,000")
	flags.IntVar(&o.ticks, "ticks", 600, "steps to play once all have joined, at 60 a second")
	latency := flags.Float64("latency", 150, "the round trip, in milliseconds, up to 2,000")
	loss := flags.Float64("loss", 10, "the percentage of packets that are lost, each way, up to 90")
	flags.Uint64Var(&o.seed, "seed", 1, "of the network, the props and the bots")
	flags.BoolVar(&o.json, "json", false, "print one JSON object")
	switch err = flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(help)
		flags.Usage()
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("it takes only flags, and was given %q", flags.Arg(0))
	case o.clients < 1 || o.clients > 54 || o.bodies < 0 || o.bodies > 5000 || o.ticks < 1:
		err = errors.New("give 1 to 54 -clients, 0 to 5,000 -bodies, and at least one of -ticks")
	case !(*latency >= 0 && *latency <= 2000 && *loss >= 0 && *loss <= 90):
		err = errors.New("give a -latency from 0 to 2,000, and a -loss from 0 to 90")
	}
	o.latency, o.loss = time.Duration(*latency*float64(time.Millisecond)), *loss/100
	return o, err
}
