package scenefile

import (
	"strings"

	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/scene"
)

// enums are the words that files have for constants.
var enums = func() (stored []codec.Enum) {
	for _, e := range scene.Enumerations() {
		names := make([]codec.Name, len(e.Constants))
		for i, c := range e.Constants {
			names[i] = codec.Name{Text: strings.ReplaceAll(strings.ToLower(c.Name), " ", "-"), Value: c.Value}
		}
		stored = append(stored, codec.Enum{Type: e.Type, Names: names, Flags: e.Flags})
	}
	return stored
}()
