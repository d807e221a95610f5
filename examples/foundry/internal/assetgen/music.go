package main

import "strings"

// eighth is the length of a quaver at 140 beats a minute, in seconds.
const eighth = 60.0 / 140 / 2

// score is a reel in D minor: each bar's chord and its eight quavers, where "-" holds a note and "." rests.
var score = [][2]string{
	{"Dm", "D5 - A4 D5 F5 - E5 D5"}, {"C", "E5 - C5 E5 G5 - F5 E5"},
	{"Bb", "F5 - D5 F5 Bb5 - A5 G5"}, {"A", "A5 - E5 - C#5 - A4 ."},
	{"Dm", "D5 - A4 D5 F5 - E5 D5"}, {"C", "E5 - C5 E5 G5 - A5 G5"},
	{"Bb", "F5 D5 Bb4 D5 G5 - F5 E5"}, {"Dm", "D5 - - - . . D5 E5"},
	{"F", "F5 - - A5 C6 - A5 F5"}, {"C", "G5 - - E5 C5 - E5 G5"},
	{"Gm", "Bb5 - - A5 G5 - D5 G5"}, {"Dm", "A5 - - F5 D5 - . A5"},
	{"Bb", "Bb5 - A5 Bb5 D6 - Bb5 F5"}, {"F", "A5 - G5 A5 C6 - A5 F5"},
	{"Gm", "G5 A5 Bb5 G5 D5 - G5 F5"}, {"A", "E5 - - - A4 - C#5 E5"},
}

// chords holds two notes for the bass, and three to be plucked.
var chords = map[string]string{
	"Dm": "D2 A2 D4 F4 A4", "C": "C2 G2 C4 E4 G4", "Bb": "Bb1 F2 Bb3 D4 F4",
	"A": "A1 E2 A3 C#4 E4", "F": "F2 C3 C4 F4 A4", "Gm": "G2 D3 Bb3 D4 G4",
}

// theme is the tune with its echo, over a bass, arpeggios, drums and an anvil.
func theme() track {
	song := make(track, int(float64(len(score))*8*eighth*rate))
	for bar, line := range score {
		chord, tune := strings.Fields(chords[line[0]]), strings.Fields(line[1])
		for i, name := range tune {
			at := float64(8*bar+i) * eighth
			if name != "-" && name != "." {
				held := 1
				for i+held < 8 && tune[i+held] == "-" {
					held++
				}
				note := reed.note(name, float64(held)*eighth*0.95)
				song.add(at, 0.3, note).add(at+1.5*eighth, 0.06, note)
			}
			song.add(at, 0.28, bass.note(chord[i%2], eighth*0.85))
			song.add(at, 0.09, pluck.note(chord[2+2*i%3], eighth)).add(at+eighth/2, 0.07, pluck.note(chord[2+(2*i+1)%3], eighth))
			song.add(at, 0.08+0.06*float64(i%2), noise(1, 0.05))
			if i%4 == 0 {
				song.add(at, 0.6, thud.slide(140, 40, 0.16))
			}
			if i%4 == 2 || bar%8 == 7 && i > 4 {
				song.add(at, 0.4, noise(0.5, 0.16)).add(at, 0.06, iron.note("A5", 0.3))
			}
		}
	}
	return song.peakAt(0.6)
}

func effects() map[string]track {
	run := func(t timbre, step, ring float64, notes ...string) track {
		out := make(track, int((step*float64(len(notes))+ring)*rate))
		for i, name := range notes {
			out.add(step*float64(i), 1, t.note(name, ring))
		}
		return out
	}
	return map[string]track{
		"jump":  pluck.slide(220, 620, 0.15).peakAt(0.25),
		"catch": run(bell, 0.06, 0.35, "A4", "D5").peakAt(0.45),
		"clink": iron.note("D6", 0.22).peakAt(0.2),
		"thud":  thud.slide(130, 50, 0.18).add(0, 0.6, noise(0.15, 0.15)).peakAt(0.35),
		"smash": noise(0.35, 0.35).add(0, 0.5, iron.note("D4", 0.3)).add(0, 0.8, thud.slide(180, 50, 0.2)).peakAt(0.55),
		"hurt":  reed.slide(420, 90, 0.35).add(0, 1.5, noise(0.3, 0.25)).peakAt(0.55),
		"hiss":  noise(0.8, 0.4).peakAt(0.22),
		"heat":  run(reed, 0.08, 0.2, "D5", "F5", "A5", "D6").peakAt(0.45),
		"over":  run(reed, 0.2, 0.4, "A4", "F4", "E4", "D4").peakAt(0.45),
		"tick":  pluck.note("A5", 0.05).peakAt(0.18),
	}
}
