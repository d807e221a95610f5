package game

import (
	"math"

	"github.com/ingot3d/ingot/engine/library"
)

// Sounds are made from sine waves, so the game has no files.
type Sounds struct{ Beep, Thud, Horn, Fanfare, Motor library.Sound }

func makeSounds(w *workshop) Sounds {
	sine := func(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles) }
	brass := func(cycles float64) float64 { return sine(cycles) + sine(2*cycles)/2 + sine(3*cycles)/3 }
	// swell rises from silence, and falls back to it at the end.
	swell := func(t, length float64) float64 { return min(t/0.01, 1, (length-t)/(length/3)) }
	return Sounds{
		Beep: w.sound(0.25, func(t float64) float64 { return 0.25 * swell(t, 0.25) * sine(440*t) }),
		Thud: w.sound(0.25, func(t float64) float64 { return 0.35 * math.Exp(-24*t) * sine(70*t+4*(1-math.Exp(-45*t))) }),
		Horn: w.sound(1.25, func(t float64) float64 { return 0.09 * swell(t, 1.25) * (brass(220*t) + brass(275*t) + brass(330*t)) }),
		Fanfare: w.sound(1.25, func(t float64) float64 {
			note, length := min(int(t/0.15), 3), 0.15
			if t -= 0.15 * float64(note); note == 3 {
				length = 0.8
			}
			return 0.18 * swell(t, length) * brass([...]float64{392, 494, 587, 784}[note]*t)
		}),
		Motor: w.sound(0.25, func(t float64) float64 { return 0.04 * brass(64*t) * (1 + sine(16*t)/2) }), // whole cycles, so that it loops
	}
}
