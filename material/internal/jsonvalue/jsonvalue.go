// Package jsonvalue reads JSON as people save it, into a tree that keeps the
// order of members, the digits of numbers and the line of each value.
package jsonvalue

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/ingot3d/ingot/material/internal/glsl"
)

const (
	maxBytes = 16 << 20
	maxDepth = 64
)

// The Tokens of the values that have Items.
const (
	Object = json.Delim('{')
	Array  = json.Delim('[')
)

// Value is one JSON value.
type Value struct {
	Key   string     // as a member of an object
	Token json.Token // nil, a bool, a json.Number, a string, Object or Array
	Items []Value
	Pos   glsl.Pos
}

type parser struct {
	*json.Decoder
	text    string
	pos     glsl.Pos
	counted int // bytes whose lines pos has passed
}

// Parse reads one value, in UTF-8 or UTF-16. It forgives a comma after the last
// item. Its error is a *glsl.Error.
func Parse(name string, data []byte) (Value, error) {
	if len(data) > maxBytes {
		return Value{}, glsl.Errorf(glsl.Pos{File: name}, "it is over the limit of %d MiB", maxBytes>>20)
	}
	text := tidy(glsl.ToUTF8(data))
	p := parser{Decoder: json.NewDecoder(strings.NewReader(text)), text: text, pos: glsl.Pos{File: name, Line: 1}}
	if !utf8.ValidString(text) {
		return Value{}, glsl.Errorf(glsl.Pos{File: name}, "it is not UTF-8; save it as UTF-8")
	}
	p.UseNumber()
	v, err := p.value(0)
	if err == nil && strings.TrimSpace(text[p.InputOffset():]) != "" {
		err = glsl.Errorf(p.pos, "there is more after the JSON ends here; remove it")
	}
	return v, err
}

// tidy makes every line end alike, and blanks what may stand between values but JSON does not allow.
func tidy(text string) string {
	out := make([]byte, 0, len(text))
	quoted, comma := false, -1
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case quoted && c == '\\' && i+1 < len(text):
			out, i = append(out, c), i+1
			c = text[i]
		case quoted:
			quoted = c != '"'
		case strings.HasPrefix(text[i:], "\r\n"), strings.HasPrefix(text[i:], "\u00a0"):
			c, i = map[byte]byte{'\r': '\n', 0xc2: ' '}[c], i+1
		case c == '\r':
			c = '\n'
		case c == ',':
			comma = len(out)
		case c > ' ':
			if comma >= 0 && (c == '}' || c == ']') {
				out[comma] = ' '
			}
			quoted, comma = c == '"', -1
		}
		out = append(out, c)
	}
	return string(out)
}

func (p *parser) token() (json.Token, error) {
	t, err := p.Token()
	at := min(max(int(p.InputOffset()), p.counted), len(p.text))
	p.pos.Line += strings.Count(p.text[p.counted:at], "\n")
	p.counted = at
	switch rest := strings.TrimLeft(p.text[at:], " \t\n"); {
	case err == nil:
		return t, nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, glsl.Errorf(p.pos, "the file ends too soon; it is empty or cut short")
	case strings.HasPrefix(rest, "/"):
		return nil, glsl.Errorf(p.pos, "JSON has no comments; remove this one")
	}
	return nil, glsl.Errorf(p.pos, "%w; the file must be JSON", err)
}

func (p *parser) value(depth int) (v Value, err error) {
	v.Token, err = p.token()
	if v.Pos = p.pos; err != nil || v.Token != Object && v.Token != Array {
		return v, err
	}
	if depth == maxDepth {
		return v, glsl.Errorf(p.pos, "it is nested past the limit of %d levels", maxDepth)
	}
	seen := map[string]bool{}
	for p.More() {
		var key string
		if v.Token == Object {
			t, err := p.token()
			if err != nil {
				return v, err
			}
			if key, _ = t.(string); seen[key] {
				return v, glsl.Errorf(p.pos, "%.80q is given twice; remove one", key)
			}
			seen[key] = true
		}
		item, err := p.value(depth + 1)
		if err != nil {
			return v, err
		}
		item.Key = key
		v.Items = append(v.Items, item)
	}
	_, err = p.token()
	return v, err
}

// Format writes a document for line diffs: the members of its first two levels each have a line.
func Format(v Value) []byte { return append(v.format(nil, 0), '\n') }

func (v Value) format(out []byte, depth int) []byte {
	if v.Token != Object && v.Token != Array {
		return appendToken(out, v.Token)
	}
	brackets, first, between, last := "[]", "", ", ", ""
	if v.Token == Object {
		brackets = "{}"
		if depth < 2 && len(v.Items) > 0 {
			last = "\n" + strings.Repeat("  ", depth)
			first, between = last+"  ", ","+last+"  "
		}
	}
	out = append(append(out, brackets[0]), first...)
	for i, item := range v.Items {
		if i > 0 {
			out = append(out, between...)
		}
		if v.Token == Object {
			out = append(appendToken(out, item.Key), ": "...)
		}
		out = item.format(out, depth+1)
	}
	return append(append(out, last...), brackets[1])
}

func appendToken(out []byte, t json.Token) []byte {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	_ = e.Encode(t) // every token can be encoded
	return append(out, bytes.TrimSpace(b.Bytes())...)
}
