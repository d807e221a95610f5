package obj

import (
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
)

// Material is one newmtl and the statements after it, by keyword in lower case.
// Other spellings are filed under the usual one: Tr as d, map_Bump as bump.
type Material struct {
	Name   string
	Values map[string]math32.Vector3 // a lone number fills all three
	Maps   map[string]Map
}

// Map is a texture statement.
type Map struct {
	Line          int
	Path          string
	Offset, Scale math32.Vector2
	Strength      float32 // of a bump map
	Clamp         bool
}

// ParseLibrary reads an MTL file, and skips the statements that no Material holds.
func ParseLibrary(data []byte, budget *source.Budget) ([]Material, error) {
	var materials []Material
	err := eachStatement(data, func(s statement) error {
		if s.keyword == "newmtl" {
			materials = append(materials, Material{name(s.rest), map[string]math32.Vector3{}, map[string]Map{}})
			const materialBytes = 2048
			return budget.Spend(materialBytes + int64(s.size))
		}
		if len(materials) == 0 {
			return nil
		}
		return materials[len(materials)-1].read(s)
	})
	return materials, err
}

func (m *Material) read(s statement) error {
	switch s.keyword {
	case "kd", "ke", "ns", "pr", "pm", "d", "tr":
		switch word, rest := cutWord(s.rest); strings.ToLower(word) {
		case "spectral", "xyz":
			return nil
		case "-halo":
			s.rest = rest
		}
		var v [3]float32
		n, err := s.numbers(v[:], 1)
		if n < len(v) {
			v[1], v[2] = v[0], v[0]
		}
		if s.keyword != "tr" {
			m.Values[s.keyword] = math32.Vec3(v[0], v[1], v[2])
		} else if _, ok := m.Values["d"]; !ok { // exporters disagree on Tr, so d prevails
			m.Values["d"] = math32.Vec3(1-v[0], 1-v[0], 1-v[0])
		}
		return err
	case "map_kd", "map_ke", "map_d", "map_pr", "map_pm", "norm", "bump", "map_bump":
		texture, err := readMap(s)
		if texture.Path != "" {
			m.Maps[strings.Replace(s.keyword, "map_bump", "bump", 1)] = texture
		}
		return err
	}
	return nil
}

// readMap takes the options, and leaves what follows them as the path.
func readMap(s statement) (Map, error) {
	m := Map{Line: s.line, Scale: math32.Vec2(1, 1), Strength: 1}
	for {
		option, rest := cutWord(s.rest)
		var into []*float32
		var unused float32
		switch option = strings.ToLower(option); option {
		case "-o":
			into = []*float32{&m.Offset.X, &m.Offset.Y, &unused}
		case "-s":
			into = []*float32{&m.Scale.X, &m.Scale.Y, &unused}
		case "-bm":
			into = []*float32{&m.Strength}
		case "-t", "-mm", "-boost", "-texres":
			into = []*float32{&unused, &unused, &unused}
		case "-clamp", "-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace":
			var word string
			if word, rest = cutWord(rest); option == "-clamp" {
				m.Clamp = strings.EqualFold(word, "on")
			}
		default:
			m.Path = name(s.rest)
			return m, nil
		}
		for i, to := range into {
			word, after := cutWord(rest)
			v, ok := number(word)
			if !ok && i == 0 {
				return m, fmt.Errorf("%s: %s needs a number, not %.40q", s.keyword, option, word)
			} else if !ok {
				break
			}
			*to, rest = v, after
		}
		s.rest = rest
	}
}
