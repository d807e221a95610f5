package glsl

import (
	"regexp"
	"strings"

	"github.com/ingot3d/ingot/internal/textfile"
)

// line is a line of code with its comments removed and its continuations joined.
type line struct {
	text  string
	notes []note
}

// note is a comment that may hold annotations.
type note struct {
	column int // in line.text
	text   string
}

// spaces are what editors and web pages leave where a programmer sees a blank or a line's end.
var spaces = strings.NewReplacer(
	"\r\n", "\n", "\r", "\n", "\f", " ", "\v", " ", "\x1a", " ",
	"\ufeff", "", "\u200b", "", "\u00a0", " ", "\u202f", " ", "\u3000", " ",
)

// decode returns a file's text, whichever way an editor saved it.
func decode(data []byte) string { return spaces.Replace(string(textfile.Decode(data))) }

// lineSplitter keeps line numbers: lines that were joined are made up for by empty ones.
type lineSplitter struct {
	lines  []line
	text   []byte
	notes  []note
	joined int
	first  byte // the first character of the line that is not a space
}

func (s *lineSplitter) position(file string) Pos { return Pos{file, len(s.lines) + s.joined + 1} }

func (s *lineSplitter) endLine() {
	s.lines = append(s.lines, line{string(s.text), s.notes})
	s.lines = append(s.lines, make([]line, s.joined)...)
	s.text, s.notes, s.joined, s.first = s.text[:0], nil, 0, 0
}

func (s *lineSplitter) comment(text string) {
	if strings.Contains(text, "@") && s.first != '#' {
		s.notes = append(s.notes, note{len(s.text), text})
	}
	s.text = append(s.text, ' ')
	for range strings.Count(text, "\n") {
		if s.first == '#' {
			s.joined++ // a directive goes on after the comment
		} else {
			s.endLine()
		}
	}
}

// commentEnd allows for continuations, which GLSL joins before it looks for comments.
var commentEnd = regexp.MustCompile(`\*(?:\\\n)*/`)

// splitLines removes comments, so that whatever they hold never reaches the compiler.
func splitLines(file, text string) ([]line, error) {
	var s lineSplitter
	for i := 0; i < len(text); i++ {
		switch rest, c := text[i:], text[i]; {
		case strings.HasPrefix(rest, "\\\n"):
			s.joined++
			i++
		case c == '\n':
			s.endLine()
		case strings.HasPrefix(rest, "//"):
			n := lineCommentLength(rest)
			s.comment(rest[2:n])
			i += n - 1
		case strings.HasPrefix(rest, "/*"):
			end := commentEnd.FindStringIndex(rest[2:])
			if end == nil {
				return nil, Errorf(s.position(file), "this comment has no end; close it with */")
			}
			s.comment(rest[2:][:end[0]])
			s.joined += strings.Count(rest[2:][end[0]:end[1]], "\n")
			i += end[1] + 1
		case c == '"':
			n := stringLength(rest)
			s.text = append(s.text, rest[:n]...)
			i += n - 1
		case c < ' ' && c != '\t':
			return nil, Errorf(s.position(file), "byte 0x%02x is not text; a shader is GLSL source in UTF-8", c)
		case c == '\\' && s.first != '#':
			return nil, Errorf(s.position(file), "a backslash must be the last character of its line")
		case s.opensComment(c):
			return nil, Errorf(s.position(file), "a backslash splits the start of a comment; join the lines")
		default:
			if s.first == 0 && c != ' ' && c != '\t' {
				s.first = c
			}
			s.text = append(s.text, c)
		}
	}
	s.endLine()
	return s.lines, nil
}

// opensComment reports whether c would start a comment now that a continuation has been removed.
func (s *lineSplitter) opensComment(c byte) bool {
	return (c == '/' || c == '*') && len(s.text) > 0 && s.text[len(s.text)-1] == '/'
}

func lineCommentLength(text string) int {
	for i := range len(text) {
		if text[i] == '\n' && text[i-1] != '\\' {
			return i
		}
	}
	return len(text)
}

// stringLength measures the string at the start of text; an unclosed one is just its quote.
func stringLength(text string) int {
	if n := strings.IndexAny(text[1:], "\"\n"); n >= 0 && text[1+n] == '"' {
		return n + 2
	}
	return 1
}

func isWordByte(c byte) bool {
	return c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// cutWord splits text after its leading letters, digits and underscores.
func cutWord(text string) (word, rest string) {
	n := 0
	for n < len(text) && isWordByte(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

// IsIdentifier reports whether GLSL takes name as one.
func IsIdentifier(name string) bool {
	word, rest := cutWord(name)
	return word != "" && rest == "" && (word[0] < '0' || word[0] > '9')
}
