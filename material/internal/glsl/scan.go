package glsl

import (
	"sort"
	"strconv"
	"strings"
)

const maxNesting = 64

// Scan is what the source says about a unit that its SPIR-V does not.
type Scan struct {
	Declarations []Declaration
	Pragmas      []Pragma
	Strays       []Note // beside no declaration that can take one
}

// Note is a comment with an @ in it.
type Note struct {
	Pos  Pos
	Text string
}

// Declaration is a global variable, a block, or a member of a block or struct.
type Declaration struct {
	Pos     Pos
	Name    string
	Owner   string // the block or struct of a member
	Storage string // uniform, buffer, in, out or nothing; a member has its block's
	Block   bool
	Bool    bool // bool or bvec, which SPIR-V stores as uint
	// Which numbers the author wrote.
	HasSet, HasBinding, HasLocation bool
	Notes                           []Note

	token, statement int // indexes of its name and of its statement's first token
}

type token struct {
	text string
	pos  Pos
}

type placedNote struct {
	mark
	before int // index of the token after it
}

// scanner finds declarations in preprocessed text. It knows only enough of the
// grammar for that and accepts anything, since glslc judges the same text.
type scanner struct {
	tokens []token
	at     int
	result Scan
}

func (s *Source) scan(text string) (*Scan, error) {
	var sc scanner
	var notes []placedNote
	copyName, number := "", 0
	for l := range strings.Lines(text) {
		if directive, ok := strings.CutPrefix(strings.TrimSpace(l), "#"); ok {
			if words := strings.Fields(directive); len(words) >= 2 && words[0] == "line" {
				number, _ = strconv.Atoi(words[1]) // never the user's
				if len(words) == 3 {
					copyName = strings.Trim(words[2], `"`)
				}
			} else {
				number++
			}
			continue
		}
		pos, _ := s.position(copyName, number)
		number++
		for word := range tokens(l) {
			m, isMark := s.markOf(word)
			switch {
			case !isMark:
				sc.tokens = append(sc.tokens, token{word, pos})
			case m.fault != nil:
				return nil, m.fault
			case m.pragma != nil:
				sc.result.Pragmas = append(sc.result.Pragmas, *m.pragma)
			default:
				notes = append(notes, placedNote{m, len(sc.tokens)})
			}
		}
	}
	for sc.at < len(sc.tokens) {
		sc.statement(Declaration{}, 0)
	}
	for _, n := range notes {
		sc.attach(n)
	}
	return &sc.result, nil
}

func (s *Source) markOf(word string) (mark, bool) {
	if digits, ok := strings.CutPrefix(word, markPrefix); ok {
		if i, err := strconv.Atoi(digits); err == nil && i < len(s.marks) {
			return s.marks[i], true
		}
	}
	return mark{}, false
}

// tokens yields words, strings and single characters.
func tokens(text string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for text != "" {
			word, _ := cutWord(text)
			n := max(len(word), 1)
			if text[0] == '"' {
				n = stringLength(text)
			}
			if text[0] > ' ' && !yield(text[:n]) {
				return
			}
			text = text[n:]
		}
	}
}

func (s *scanner) peek() string {
	if s.at < len(s.tokens) {
		return s.tokens[s.at].text
	}
	return ""
}

// skipGroup passes one token or, if that opens a bracket, everything up to its partner.
func (s *scanner) skipGroup() {
	for depth := 0; s.at < len(s.tokens); {
		switch s.peek() {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		if s.at++; depth <= 0 {
			return
		}
	}
}

// statement reads one declaration or function; d has what a member inherits.
func (s *scanner) statement(d Declaration, depth int) {
	d.statement = s.at
	name, function := -1, false
	for s.at < len(s.tokens) {
		switch word := s.peek(); word {
		case "layout":
			s.layout(&d)
			continue
		case "uniform", "buffer", "in", "out":
			d.Storage = word
		case "bool", "bvec2", "bvec3", "bvec4":
			d.Bool = true
		case "(":
			function, name = true, -1
		case "{":
			if function || name < 0 || depth == maxNesting {
				s.skipGroup()
				return
			}
			s.members(d, name, depth)
			name = -1
			continue
		case "=":
			for next := word; next != "," && next != ";" && next != ""; next = s.peek() {
				s.skipGroup()
			}
			continue
		case ",", ";":
			s.declare(d, name)
			name = -1
			if word == ";" {
				s.at++
				return
			}
		default:
			if IsIdentifier(word) {
				name = s.at
			}
		}
		s.skipGroup()
	}
}

func (s *scanner) layout(d *Declaration) {
	s.at++
	start := s.at
	s.skipGroup()
	for i := start; i+1 < s.at; i++ {
		if s.tokens[i+1].text != "=" {
			continue
		}
		switch strings.ToLower(s.tokens[i].text) {
		case "set":
			d.HasSet = true
		case "binding":
			d.HasBinding = true
		case "location":
			d.HasLocation = true
		}
	}
}

// members reads the braces of a block or struct.
func (s *scanner) members(d Declaration, name, depth int) {
	if d.Block = d.Storage != ""; d.Block {
		s.declare(d, name)
	}
	for s.at++; s.peek() != "}" && s.peek() != ""; {
		s.statement(Declaration{Owner: s.tokens[name].text, Storage: d.Storage}, depth+1)
	}
	s.at++
}

func (s *scanner) declare(d Declaration, name int) {
	if name >= 0 && (d.Storage != "" || d.Owner != "") {
		d.token, d.Name, d.Pos = name, s.tokens[name].text, s.tokens[name].pos
		s.result.Declarations = append(s.result.Declarations, d)
	}
}

// maxNotes is the most annotations on one statement. Each is copied to all its names.
const maxNotes = 32

func takesNotes(d *Declaration) bool {
	return !d.Block && d.Storage != "in" && d.Storage != "out" && len(d.Notes) < maxNotes
}

// attach gives a note that follows code to the names of the last statement on
// its line, and one that stands alone to the names of the statement below it.
func (s *scanner) attach(n placedNote) {
	all := s.result.Declarations
	from := sort.Search(len(all), func(i int) bool { return all[i].token >= n.before })
	to, nearest := from, from
	if n.trailing {
		nearest--
	}
	switch {
	case nearest < 0 || nearest == len(all) || !takesNotes(&all[nearest]):
	case n.trailing:
		for from > 0 && all[from-1].Pos == n.pos && all[from-1].statement == all[to-1].statement {
			from--
		}
	default:
		for to < len(all) && all[to].statement == n.before {
			to++
		}
	}
	if from == to {
		s.result.Strays = append(s.result.Strays, Note{n.pos, n.note})
		return
	}
	for i := from; i < to; i++ {
		all[i].Notes = append(all[i].Notes, Note{n.pos, n.note})
	}
}
