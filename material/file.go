package material

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/internal/suggest"
)

const (
	fileFormat  = "ingot.material"
	fileVersion = 1

	maxFileBytes = 16 << 20
	maxFileDepth = 64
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

	name   string // for errors
	state  StateOverride
	values []jsontree.Node
}

// ParseFile reads a material file of at most 16 MiB and 64 levels. The name is
// for errors, each of which is an [*Error].
func ParseFile(name string, data []byte) (*File, error) {
	root, err := jsontree.ParseWithin(data, maxFileBytes, maxFileDepth)
	if fault, ok := errors.AsType[*jsontree.Error](err); ok {
		return nil, &Error{name, fault.Line, fault.Err}
	}
	f := &File{name: name}
	if err := f.checkVersion(root); err != nil {
		return nil, err
	}
	for _, member := range root.Items {
		if err := f.read(member); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *File) errorAt(n jsontree.Node, format string, args ...any) error {
	return &Error{f.name, int(n.Line), fmt.Errorf(format, args...)}
}

func (f *File) checkVersion(root jsontree.Node) error {
	for _, m := range root.Items {
		if text, _ := scalarText(m); strings.EqualFold(m.Key, "format") && !strings.EqualFold(text, fileFormat) {
			return f.errorAt(m, "its format is %.40q, not %q; it is no material file", text, fileFormat)
		}
	}
	i := slices.IndexFunc(root.Items, func(m jsontree.Node) bool { return strings.EqualFold(m.Key, "version") })
	if i < 0 {
		return f.errorAt(root, `a material file is a JSON object with "version": %d`, fileVersion)
	}
	text, _ := scalarText(root.Items[i])
	if n, _ := strconv.ParseFloat(text, 64); n != fileVersion {
		return f.errorAt(root.Items[i], "it has version %.20q, and this program reads version %d; update the program", text, fileVersion)
	}
	return nil
}

func (f *File) read(member jsontree.Node) error {
	keys := []string{"format", "version", "shader", "defines", "state", "values"}
	switch key := strings.ToLower(member.Key); {
	case !slices.Contains(keys, key):
		return f.errorAt(member, "a material file has no key %.80q; %s", member.Key, suggest.Advice(key, keys))
	case key == "format" || key == "version" || member.Kind == jsontree.Null:
	case key == "shader":
		if f.Shader = stringOf(member); f.Shader == "" {
			return f.errorAt(member, `"shader" must be the name of a file, in quotes`)
		}
	case member.Kind != jsontree.Object:
		return f.errorAt(member, "%q must be an object", key)
	case key == "defines":
		return f.readDefines(member.Items)
	case key == "state":
		return f.readState(member.Items)
	default:
		f.values = append(f.values, member.Items...)
	}
	return nil
}

func (f *File) readDefines(members []jsontree.Node) error {
	f.Defines = map[string]string{}
	for _, m := range members {
		text, ok := scalarText(m)
		if !ok {
			return f.errorAt(m, "the define %.80q must be a string, a number, true or false", m.Key)
		}
		if err := checkDefines(map[string]string{m.Key: text}); err != nil {
			return f.errorAt(m, "%w", err)
		}
		f.Defines[m.Key] = text
	}
	return nil
}

func (f *File) readState(members []jsontree.Node) error {
	for _, m := range members {
		pragma := strings.ToLower(m.Key)
		words := strings.Fields(strings.ToLower(stringOf(m)))
		switch {
		case stateWords[pragma] == nil:
			return f.errorAt(m, "there is no state %.80q; %s", m.Key, suggest.Advice(pragma, slices.Sorted(maps.Keys(stateWords))))
		case len(words) == 0:
			return f.errorAt(m, "%s needs one of %s, in quotes", pragma, strings.Join(stateWords[pragma], ", "))
		}
		for _, word := range words {
			switch known, agrees := f.state.set(pragma, word); {
			case !known:
				return f.errorAt(m, "%s has no mode %.80q; %s", pragma, word, suggest.Advice(word, stateWords[pragma]))
			case !agrees:
				return f.errorAt(m, "%s %s contradicts what is before it; keep one", pragma, word)
			}
		}
	}
	return nil
}

// scalarText spells true and false as the preprocessor would have them.
func scalarText(v jsontree.Node) (string, bool) {
	switch v.Kind {
	case jsontree.String, jsontree.Number:
		return strings.TrimSpace(v.Text), true
	case jsontree.Bool:
		return map[string]string{"false": "0", "true": "1"}[v.Text], true
	}
	return "", false
}

// stringOf returns "" unless v is a string.
func stringOf(v jsontree.Node) string {
	if v.Kind != jsontree.String {
		return ""
	}
	return v.Text
}

// putString adds a member, with any bytes that JSON cannot hold replaced.
func putString(object *jsontree.Node, key, text string) {
	object.Put(strings.ToValidUTF8(key, "\ufffd"), stringValue(text))
}

func stringValue(text string) jsontree.Node { return jsontree.Str(strings.ToValidUTF8(text, "\ufffd")) }

func numberValue(text string) jsontree.Node { return jsontree.Node{Kind: jsontree.Number, Text: text} }

// Marshal returns the file's text, with a line for each value.
func (f *File) Marshal() []byte {
	var root, defines, state, values jsontree.Node
	for _, name := range slices.Sorted(maps.Keys(f.Defines)) {
		putString(&defines, name, f.Defines[name])
	}
	for _, setting := range f.state.settings() {
		if n := len(state.Items); n > 0 && state.Items[n-1].Key == setting[0] {
			state.Items[n-1].Text += " " + setting[1]
		} else {
			putString(&state, setting[0], setting[1])
		}
	}
	for _, value := range f.values {
		value.Row = true
		values.Put(value.Key, value)
	}
	putString(&root, "format", fileFormat)
	root.Put("version", numberValue(strconv.Itoa(fileVersion)))
	if f.Shader != "" {
		putString(&root, "shader", f.Shader)
	}
	root.Put("defines", defines)
	root.Put("state", state)
	root.Put("values", values)
	return append(root.JSON(), '\n')
}
