package main

import "github.com/ingot3d/ingot/math32"

type place struct {
	name  string
	at    math32.Vector2 // in pixels of the map
	lines []string       // what the ferryman says there, in markup
}

var places = []place{
	{"Eel Landing", math32.Vec2(26, 70), []string{
		"Evening, Wren. The crossing to [color=place]Gull Tower[/color] is [color=gold]12[/color] [img=coin] and the marsh is " +
			"full of [color=danger]bog wights[/color], so take that sword out of your pack.",
		"Pick a place on the [color=place]map[/color] when you are ready.",
	}},
	{"Gull Tower", math32.Vec2(38, 32), []string{
		"[color=place]Gull Tower[/color]. That will be [color=gold]12[/color] [img=coin] and no, I do not take apples.",
	}},
	{"Cinder Mine", math32.Vec2(66, 62), []string{
		"They dug for [img=coin] here, and found [color=danger]something else[/color]. I shall wait with the boat.",
	}},
}
