// Rollback plays one game twice, with ecs and physics and no engine. The first
// player knows every input at once. The second learns each 8 steps late, as over a
// network, so guesses, rolls back and replays. Both end on the same bits.
package main

import (
	"errors"
	"fmt"
	"log"
)

const (
	steps = 240
	delay = 8
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal("rollback: ", err)
	}
}

func run() error {
	prompt, err := playPromptly()
	if err != nil {
		return err
	}
	late, rollbacks, err := playLate()
	if err != nil {
		return err
	}
	fmt.Printf("prompt: %016x\nlate:   %016x after %d rollbacks\n", prompt, late, rollbacks)
	if prompt != late {
		return errors.New("the two games differ")
	}
	return nil
}

// inputAt is what the player really does.
func inputAt(step int) input {
	if step%5 != 0 {
		return input{}
	}
	return input{drop: true, x: float32(step%7-3) / 8}
}

func playPromptly() (hash uint64, err error) {
	g, err := newGame()
	if err != nil {
		return 0, err
	}
	defer g.physics.Close()
	for step := range steps {
		if err := g.step(inputAt(step)); err != nil {
			return 0, err
		}
	}
	return g.hash(), nil
}

func playLate() (hash uint64, rollbacks int, err error) {
	g, err := newGame()
	if err != nil {
		return 0, 0, err
	}
	defer g.physics.Close()
	var (
		inputs [steps]input // the guess is that the player does nothing
		before [delay]state // a ring: the state before each of the last steps
	)
	for now := range steps + delay {
		from := now
		if heard := now - delay; heard >= 0 && inputs[heard] != inputAt(heard) {
			inputs[heard], from = inputAt(heard), heard
			rollbacks++
			if err := g.restore(&before[heard%delay]); err != nil {
				return 0, 0, err
			}
		}
		for step := from; step <= min(now, steps-1); step++ {
			if err := errors.Join(g.save(&before[step%delay]), g.step(inputs[step])); err != nil {
				return 0, 0, err
			}
		}
	}
	return g.hash(), rollbacks, nil
}
