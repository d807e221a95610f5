// Package obj parses Wavefront OBJ geometry and MTL material libraries.
package obj

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ingot3d/ingot/internal/textfile"
)

// statement is one line, with any that continue it.
type statement struct {
	line    int
	size    int    // bytes of text that it took
	keyword string // in lower case
	rest    string
}

// eachStatement visits all but blank lines and comments, and puts the line's
// number on any error. Lines may end in LF, CRLF or CR.
func eachStatement(data []byte, visit func(statement) error) error {
	text := strings.TrimRight(string(textfile.Decode(data)), "\x00\x1a")
	if strings.Contains(text, "\x00") {
		return fmt.Errorf("it holds binary data at byte %d, so is not a text file in UTF-8", strings.IndexByte(text, 0))
	}
	for number := 1; text != ""; {
		s := statement{line: number, size: len(text)}
		var line string
		line, text = cutLine(text)
		if number++; strings.HasSuffix(line, `\`) && line[0] != '#' {
			var joined strings.Builder
			for ; strings.HasSuffix(line, `\`); number++ {
				joined.WriteString(line[:len(line)-1] + " ")
				line, text = cutLine(text)
			}
			line = strings.TrimSpace(joined.String() + line)
		}
		if line == "" || line[0] == '#' {
			continue
		}
		s.keyword, s.rest = cutWord(line)
		s.keyword, s.size = strings.ToLower(s.keyword), s.size-len(text)
		if err := visit(s); err != nil {
			return fmt.Errorf("line %d: %w", s.line, err)
		}
	}
	return nil
}

func cutLine(text string) (line, rest string) {
	end := 0
	for end < len(text) && text[end] != '\n' && text[end] != '\r' {
		end++
	}
	line = strings.TrimSpace(strings.TrimPrefix(text[:end], "\ufeff"))
	return line, strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n")
}

// cutWord takes text that does not begin with a space, and returns the same.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return text, ""
	}
	return text[:end], strings.TrimLeftFunc(text[end:], unicode.IsSpace)
}

// values is the statement's text up to any comment.
func (s statement) values() string {
	values, _, _ := strings.Cut(s.rest, "#")
	return values
}

// withoutNaN zeroes a statement that has NaN in it, however C spelt that.
// Exporters leave it in the normals and UVs of degenerate faces.
func (s statement) withoutNaN() statement {
	if lower := strings.ToLower(s.rest); strings.Contains(strings.ToLower(s.values()), "nan") || strings.Contains(lower, ".#ind") || strings.Contains(lower, ".#qnan") {
		s.rest = "0 0 0"
	}
	return s
}

// numbers fills dst as far as it can, and returns how many it filled.
func (s statement) numbers(dst []float32, least int) (n int, err error) {
	for word, rest := cutWord(s.values()); word != "" && n < len(dst); word, rest = cutWord(rest) {
		var ok bool
		if dst[n], ok = number(word); !ok {
			hint := ""
			if strings.Contains(word, ",") {
				hint = "; write decimals with a point, and spaces between numbers"
			}
			return n, fmt.Errorf("%s: %.40q is not a finite number%s", s.keyword, word, hint)
		}
		n++
	}
	if n < least {
		return n, fmt.Errorf("%s has %d numbers where %d are needed", s.keyword, n, least)
	}
	return n, nil
}

func number(word string) (float32, bool) {
	v, err := strconv.ParseFloat(word, 32)
	return float32(v), err == nil && !math.IsNaN(v) && !math.IsInf(v, 0)
}

// name reads a name or path, which may hold spaces and be quoted or in Latin-1.
// Only a # that stands alone begins a comment, as "Material #25" is a usual name.
func name(text string) string {
	for _, mark := range []string{" # ", "\t# "} {
		text, _, _ = strings.Cut(text, mark)
	}
	if text = strings.TrimSpace(text); strings.Count(text, `"`) == 2 && text[0] == '"' && text[len(text)-1] == '"' {
		text = text[1 : len(text)-1]
	}
	if utf8.ValidString(text) {
		return strings.Clone(text) // so that the file's text can be collected
	}
	runes := make([]rune, len(text))
	for i := range runes {
		runes[i] = rune(text[i])
	}
	return string(runes)
}
