package material

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/material/internal/jsonvalue"
	"github.com/ingot3d/ingot/material/internal/suggest"
)

const (
	fileFormat  = "ingot.material"
	fileVersion = 1
)

// File is a material file: the name of a shader, and values for it, as JSON.
//
//	{
//	  "format": "ingot.material",
//	  "version": 1,
//	  "shader": "water.glsl",
//	  "defines": {"FOAM": "1"},
//	  "state": {"blend": "alpha", "cull": "none", "depth": "lequal nowrite"},
//	  "values": {"speed": 3, "ripples[1].center": [3, 4], "bumps": "bumps.png"}
//	}
//
// This package opens none of the files that it names. The zero File is empty.
type File struct {
	Shader  string
	Defines map[string]string

	state  StateOverride
	values []jsonvalue.Value
}

// ParseFile reads a material file of at most 16 MiB and 64 levels. The name is
// for errors, each of which is an [*Error].
func ParseFile(name string, data []byte) (*File, error) {
	root, err := jsonvalue.Parse(name, data)
	if err != nil {
		return nil, exported(err)
	}
	if err := checkVersion(root); err != nil {
		return nil, err
	}
	f := &File{}
	for _, member := range root.Items {
		if err := f.read(member); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func checkVersion(root jsonvalue.Value) error {
	for _, m := range root.Items {
		if text, _ := scalarText(m); strings.EqualFold(m.Key, "format") && !strings.EqualFold(text, fileFormat) {
			return errorAt(m.Pos, "its format is %.40q, not %q; it is no material file", text, fileFormat)
		}
	}
	i := slices.IndexFunc(root.Items, func(m jsonvalue.Value) bool { return strings.EqualFold(m.Key, "version") })
	if i < 0 {
		return errorAt(root.Pos, `a material file is a JSON object with "version": %d`, fileVersion)
	}
	text, _ := scalarText(root.Items[i])
	if n, _ := strconv.ParseFloat(text, 64); n != fileVersion {
		return errorAt(root.Items[i].Pos, "it has version %.20q, and this program reads version %d; update the program", text, fileVersion)
	}
	return nil
}

func (f *File) read(member jsonvalue.Value) error {
	keys := []string{"format", "version", "shader", "defines", "state", "values"}
	switch key := strings.ToLower(member.Key); {
	case !slices.Contains(keys, key):
		return errorAt(member.Pos, "a material file has no key %.80q; %s", member.Key, suggest.Advice(key, keys))
	case key == "format" || key == "version" || member.Token == nil:
	case key == "shader":
		if f.Shader, _ = member.Token.(string); f.Shader == "" {
			return errorAt(member.Pos, `"shader" must be the name of a file, in quotes`)
		}
	case member.Token != jsonvalue.Object:
		return errorAt(member.Pos, "%q must be an object", key)
	case key == "defines":
		return f.readDefines(member.Items)
	case key == "state":
		return f.readState(member.Items)
	default:
		f.values = append(f.values, member.Items...)
	}
	return nil
}

func (f *File) readDefines(members []jsonvalue.Value) error {
	f.Defines = map[string]string{}
	for _, m := range members {
		text, ok := scalarText(m)
		if !ok {
			return errorAt(m.Pos, "the define %.80q must be a string, a number, true or false", m.Key)
		}
		if err := checkDefines(map[string]string{m.Key: text}); err != nil {
			return errorAt(m.Pos, "%w", err)
		}
		f.Defines[m.Key] = text
	}
	return nil
}

func (f *File) readState(members []jsonvalue.Value) error {
	for _, m := range members {
		pragma := strings.ToLower(m.Key)
		text, _ := m.Token.(string)
		words := strings.Fields(strings.ToLower(text))
		switch {
		case stateWords[pragma] == nil:
			return errorAt(m.Pos, "there is no state %.80q; %s", m.Key, suggest.Advice(pragma, slices.Sorted(maps.Keys(stateWords))))
		case len(words) == 0:
			return errorAt(m.Pos, "%s needs one of %s, in quotes", pragma, strings.Join(stateWords[pragma], ", "))
		}
		for _, word := range words {
			switch known, agrees := f.state.set(pragma, word); {
			case !known:
				return errorAt(m.Pos, "%s has no mode %.80q; %s", pragma, word, suggest.Advice(word, stateWords[pragma]))
			case !agrees:
				return errorAt(m.Pos, "%s %s contradicts what is before it; keep one", pragma, word)
			}
		}
	}
	return nil
}

// scalarText spells true and false as the preprocessor would have them.
func scalarText(v jsonvalue.Value) (string, bool) {
	switch t := v.Token.(type) {
	case string:
		return strings.TrimSpace(t), true
	case json.Number:
		return t.String(), true
	case bool:
		return map[bool]string{false: "0", true: "1"}[t], true
	}
	return "", false
}

// Marshal returns the file's text, with a line for each value.
func (f *File) Marshal() []byte {
	var defines, state []jsonvalue.Value
	for _, name := range slices.Sorted(maps.Keys(f.Defines)) {
		defines = append(defines, jsonvalue.Value{Key: name, Token: f.Defines[name]})
	}
	before := ""
	for _, setting := range f.state.settings() {
		if n := len(state); n > 0 && state[n-1].Key == setting[0] {
			state[n-1].Token = before + " " + setting[1]
		} else {
			state, before = append(state, jsonvalue.Value{Key: setting[0], Token: setting[1]}), setting[1]
		}
	}
	members := []jsonvalue.Value{{Key: "format", Token: fileFormat}, {Key: "version", Token: fileVersion}}
	if f.Shader != "" {
		members = append(members, jsonvalue.Value{Key: "shader", Token: f.Shader})
	}
	for _, object := range []jsonvalue.Value{{Key: "defines", Items: defines}, {Key: "state", Items: state}, {Key: "values", Items: f.values}} {
		if object.Token = jsonvalue.Object; len(object.Items) > 0 {
			members = append(members, object)
		}
	}
	return jsonvalue.Format(jsonvalue.Value{Token: jsonvalue.Object, Items: members})
}
