// Assetgen draws and composes the game's pictures, font and sounds, and writes
// them to the folder that it is given. Each run writes the same.
package main

import (
	"log"
	"os"
	"path/filepath"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: assetgen FOLDER")
	}
	files := map[string][]byte{"pixel.ttf": trueType()}
	for name, picture := range map[string]canvas{
		"smith": smith(), "ingot": ingot(), "slag": slag(), "ladle": ladle(), "trolley": trolley(),
		"sky": sky(), "sun": sun(), "clouds": clouds(), "town": town(), "works": works(),
		"quay": quay(), "girder": girder(), "rail": rail(), "anvil": anvil(), "lamp": lamp(), "glow": glow(),
		"spark": painting(1, 1, func(int, int) byte { return 'w' }),
		"logo":  logo(), "hearts": hearts(), "panel": panel().enlarged(),
		"button": button('d', 's', 'n').enlarged(), "button_lit": button('r', 'o', 'R').enlarged(),
	} {
		files[name+".png"] = picture.png()
	}
	for name, sound := range effects() {
		files[name+".wav"] = sound.wav()
	}
	files["theme.wav"] = theme().wav()
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(os.Args[1], name), data, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
