package jsontree

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ingot3d/ingot/internal/textfile"
)

// Parse reads one JSON value, in UTF-8 or, after a byte-order mark, UTF-16. It forgives any kind
// of space between values, a comma after the last item, and one that a merge has lost between the lines
// of an array in the top object. Objects there that are on one line are rows. Its error is an [*Error].
func Parse(data []byte) (Node, error) { return ParseWithin(data, MaxBytes, MaxDepth) }

// ParseWithin is [Parse] for a format with lower limits.
func ParseWithin(data []byte, maxBytes, maxDepth int) (Node, error) {
	if len(data) > maxBytes {
		return Node{}, &Error{0, fmt.Errorf("it is over the limit of %d MiB", maxBytes>>20)}
	}
	p := parser{text: string(textfile.Decode(data)), line: 1, maxDepth: maxDepth}
	n, err := p.value(0)
	if err == nil && (p.peek() != 0 || p.at < len(p.text)) {
		err = p.unexpected("the end of the file")
	}
	return n, err
}

// rowDepth is that of an array which is a member of the top object.
const rowDepth = 2

type parser struct {
	text     string
	at       int
	line     int32
	values   int
	maxDepth int
	open     []Node // the items so far of every unfinished array and object
}

func (p *parser) errorf(format string, args ...any) error {
	return Node{Line: p.line}.Errorf(format, args...)
}

func (p *parser) unexpected(want string) error {
	rest := p.text[p.at:]
	switch {
	case rest == "":
		return p.errorf("the file ends where %s should be; it is empty or cut short", want)
	case strings.HasPrefix(rest, "<<<<<<<"):
		return p.errorf("there is a merge conflict here; resolve it")
	case rest[0] == '/':
		return p.errorf("JSON has no comments; remove this one")
	}
	found, _ := utf8.DecodeRuneInString(rest)
	return p.errorf("want %s, not %q; the file must be JSON", want, found)
}

// peek skips space, and returns the next byte or 0.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; c {
		case '\n':
			p.line++
		case '\r':
			if !strings.HasPrefix(p.text[p.at:], "\r\n") {
				p.line++
			}
		case ' ', '\t':
		default:
			if c > ' ' && c < utf8.RuneSelf {
				return c
			}
			r, size := utf8.DecodeRuneInString(p.text[p.at:])
			if !unicode.IsSpace(r) {
				return c
			}
			p.at += size - 1
		}
	}
	return 0
}

func (p *parser) value(depth int) (n Node, err error) {
	first := p.peek()
	n.Line = p.line
	if p.values++; p.values > MaxValues {
		return n, p.errorf("it is over the limit of %d values", MaxValues)
	}
	switch {
	case first == '{':
		n.Kind = Object
		n.Items, err = p.items('}', depth+1)
	case first == '[':
		n.Kind = Array
		n.Items, err = p.items(']', depth+1)
	case first == '"':
		n.Kind = String
		n.Text, err = p.quoted()
	case first == '-' || first >= '0' && first <= '9':
		n.Kind = Number
		n.Text, err = p.number()
	case p.word("true"):
		n.Kind, n.Text = Bool, "true"
	case p.word("false"):
		n.Kind, n.Text = Bool, "false"
	case p.word("null"):
		n.Kind = Null
	default:
		err = p.unexpected("a value")
	}
	return n, err
}

func (p *parser) word(w string) bool {
	found := strings.HasPrefix(p.text[p.at:], w)
	if found {
		p.at += len(w)
	}
	return found
}

func (p *parser) items(end byte, depth int) ([]Node, error) {
	if depth > p.maxDepth {
		return nil, p.errorf("it is nested past the limit of %d levels", p.maxDepth)
	}
	start, firstLine := len(p.open), p.line
	if p.at++; p.peek() == ',' { // left when the only item was deleted
		if p.at++; p.peek() != end {
			return nil, p.errorf("there is a comma before the first item; remove it")
		}
	}
	for p.peek() != end {
		key, err := p.key(end == '}')
		if err != nil {
			return nil, err
		}
		item, err := p.value(depth)
		if err != nil {
			return nil, err
		}
		item.Key = key
		endLine, listed := p.line, end == ']' && depth == rowDepth
		item.Row = listed && item.Kind == Object && item.Line == endLine && endLine > firstLine
		p.open = append(p.open, item)
		next := p.peek()
		merged := listed && p.line > endLine && (next == '{' || next == '"')
		if next == ',' {
			p.at++
		} else if next != end && !merged {
			return nil, p.unexpected(fmt.Sprintf("',' or %q", end))
		}
	}
	p.at++
	items := slices.Clone(p.open[start:])
	p.open = p.open[:start]
	if end == '}' {
		return items, checkKeys(items)
	}
	return items, nil
}

func (p *parser) key(wanted bool) (string, error) {
	if !wanted {
		return "", nil
	}
	if p.peek() != '"' {
		return "", p.unexpected("a key in double quotes")
	}
	key, err := p.quoted()
	if err != nil {
		return "", err
	}
	if p.peek() != ':' {
		return "", p.unexpected("':'")
	}
	p.at++
	return key, nil
}

func checkKeys(members []Node) error {
	seen := map[string]bool{}
	for _, m := range members {
		if seen[m.Key] {
			return m.Errorf("key %.80q is given twice; remove one", m.Key)
		}
		seen[m.Key] = true
	}
	return nil
}

func (p *parser) quoted() (string, error) {
	start, escaped := p.at, false
	for p.at++; p.at < len(p.text) && p.text[p.at] >= ' '; p.at++ {
		switch p.text[p.at] {
		case '\\':
			escaped = true
			p.at++
		case '"':
			p.at++
			return p.unquote(p.text[start:p.at], escaped)
		}
	}
	return "", p.errorf("a string is not closed, or holds a raw tab or line break")
}

func (p *parser) unquote(literal string, escaped bool) (string, error) {
	if !utf8.ValidString(literal) {
		return "", p.errorf("a string is not UTF-8; save the file as UTF-8")
	}
	if !escaped {
		return literal[1 : len(literal)-1], nil
	}
	var text string
	if json.Unmarshal([]byte(literal), &text) != nil {
		return "", p.errorf(`a string has a bad escape; write \\ for a backslash, or / in a path`)
	}
	return text, nil
}

func (p *parser) number() (string, error) {
	start := p.at
	p.word("-")
	ok := p.word("0") || p.digits()
	if p.word(".") {
		ok = p.digits() && ok
	}
	if p.word("e") || p.word("E") {
		_ = p.word("+") || p.word("-")
		ok = p.digits() && ok
	}
	if !ok || p.digits() {
		return "", p.errorf("%.40q is not a JSON number", p.text[start:p.at])
	}
	return p.text[start:p.at], nil
}

func (p *parser) digits() bool {
	start := p.at
	for p.at < len(p.text) && p.text[p.at] >= '0' && p.text[p.at] <= '9' {
		p.at++
	}
	return p.at > start
}
