// Package cube reads colour look-up tables in the .cube format: Adobe's, and Resolve's, which may have curves before the grid.
package cube

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/math32"
)

// The limits.
const (
	MaxCurve = 65536 // entries
	MaxSide  = 129   // of a grid
	MaxValue = 1e6   // either way
)

// Table is the entries for a box of inputs.
type Table struct {
	Size     int // along each axis; 0 if the file lacks the table
	Min, Max math32.Vector3
	Entries  []math32.Vector3
}

// File has one table or both.
type File struct {
	Title       string
	Curve, Grid Table
}

type parser struct {
	File
	entries           []math32.Vector3
	seen              map[string]bool
	videoIn, videoOut bool
	reserve           func(bytes int64) error
	length            int // of the text
}

// Parse reads UTF-8. It calls reserve before it allocates the entries.
func Parse(text []byte, reserve func(bytes int64) error) (File, error) {
	unit := Table{Max: math32.Vec3(1, 1, 1)}
	p := parser{File: File{Curve: unit, Grid: unit}, seen: map[string]bool{}, reserve: reserve, length: len(text)}
	for number := 1; len(text) > 0; number++ {
		line := text
		if end := bytes.IndexAny(text, "\r\n"); end < 0 {
			text = nil
		} else if line, text = text[:end], text[end:]; bytes.HasPrefix(text, []byte("\r\n")) {
			text = text[2:]
		} else {
			text = text[1:]
		}
		if err := p.line(string(line)); err != nil {
			return File{}, fmt.Errorf("line %d: %w", number, err)
		}
	}
	err := p.finish()
	return p.File, err
}

func (p *parser) declared() int { return p.Curve.Size + p.Grid.Size*p.Grid.Size*p.Grid.Size }

func (p *parser) line(line string) error {
	const mostWords = 5 // one more than any statement has
	code, _, _ := strings.Cut(line, "#")
	words := make([]string, 0, mostWords)
	for word := range strings.FieldsSeq(code) {
		if words = append(words, word); len(words) == mostWords {
			break
		}
	}
	if len(words) == 0 {
		return nil
	}
	if strings.ContainsAny(words[0][:1], "0123456789+-.") {
		return p.entry(words)
	}
	keyword := strings.ToUpper(words[0])
	if keyword == "TITLE" {
		p.Title = strings.Trim(strings.TrimSpace(line)[len(words[0]):], " \t\"")
		return nil
	}
	if p.seen[keyword] {
		return fmt.Errorf("%s is given twice; keep one", keyword)
	}
	p.seen[keyword] = true
	if err := p.statement(keyword, words[1:]); err != nil {
		return fmt.Errorf("%.40q: %w", words[0], err)
	}
	return nil
}

func (p *parser) statement(keyword string, args []string) (err error) {
	switch keyword {
	case "LUT_1D_SIZE":
		p.Curve.Size, err = p.size(args, MaxCurve)
	case "LUT_3D_SIZE":
		p.Grid.Size, err = p.size(args, MaxSide)
	case "DOMAIN_MIN":
		p.Curve.Min, err = numbers(args, 3)
	case "DOMAIN_MAX":
		p.Curve.Max, err = numbers(args, 3)
	case "LUT_1D_INPUT_RANGE":
		err = p.Curve.setRange(args)
	case "LUT_3D_INPUT_RANGE":
		err = p.Grid.setRange(args)
	case "LUT_IN_VIDEO_RANGE":
		p.videoIn = true
	case "LUT_OUT_VIDEO_RANGE":
		p.videoOut = true
	default:
		err = errors.New("it is neither a number nor a keyword of a .cube file; start a comment with #")
	}
	return err
}

func (p *parser) size(args []string, most int) (int, error) {
	if p.entries != nil {
		return 0, errors.New("it comes after entries; move it above them")
	}
	text := strings.Join(args, " ")
	n, err := strconv.Atoi(text)
	if err != nil || n < 2 || n > most {
		return 0, fmt.Errorf("%.40q is not a whole number from 2 to %d", text, most)
	}
	return n, nil
}

func (t *Table) setRange(args []string) error {
	r, err := numbers(args, 2)
	t.Min, t.Max = math32.Vec3(r.X, r.X, r.X), math32.Vec3(r.Y, r.Y, r.Y)
	return err
}

func numbers(words []string, count int) (math32.Vector3, error) {
	if len(words) != count {
		return math32.Vector3{}, fmt.Errorf("%.60q is not %d numbers with spaces between them", strings.Join(words, " "), count)
	}
	var v [3]float32
	for i, word := range words {
		x, err := strconv.ParseFloat(word, 32)
		if err != nil || !(x >= -MaxValue && x <= MaxValue) {
			return math32.Vector3{}, fmt.Errorf("%.40q is not a number such as 0.25, within %g of zero", word, MaxValue)
		}
		v[i] = float32(x)
	}
	return math32.Vec3(v[0], v[1], v[2]), nil
}

func (p *parser) entry(words []string) error {
	const entryBytes, shortestLine = 12, len("0 0 0\n")
	switch n := p.declared(); {
	case n == 0:
		return errors.New("an entry comes before LUT_3D_SIZE or LUT_1D_SIZE; put the size first")
	case len(p.entries) == n:
		return fmt.Errorf("there are more than the %d entries that the size declares", n)
	case p.entries == nil:
		n = min(n, p.length/shortestLine+1)
		if err := p.reserve(int64(n) * entryBytes); err != nil {
			return err
		}
		p.entries = make([]math32.Vector3, 0, n)
	}
	v, err := numbers(words, 3)
	p.entries = append(p.entries, v)
	return err
}

func (p *parser) finish() error {
	switch n := p.declared(); {
	case n == 0:
		return errors.New("it has no LUT_3D_SIZE or LUT_1D_SIZE; export the table as a .cube file")
	case len(p.entries) < n:
		return fmt.Errorf("it is cut short: it has %d of the %d entries that its size declares", len(p.entries), n)
	}
	p.Curve.Entries, p.Grid.Entries = p.entries[:p.Curve.Size:p.Curve.Size], p.entries[p.Curve.Size:]
	first, last := &p.Curve, &p.Grid
	if p.Curve.Size == 0 {
		if first = &p.Grid; p.seen["DOMAIN_MIN"] || p.seen["DOMAIN_MAX"] { // which are for the table that comes first
			p.Grid.Min, p.Grid.Max = p.Curve.Min, p.Curve.Max
		}
	} else if p.Grid.Size == 0 {
		last = &p.Curve
	}
	if p.videoIn {
		first.Min, first.Max = fullRange(first.Min), fullRange(first.Max)
	}
	for i := 0; p.videoOut && i < len(last.Entries); i++ {
		last.Entries[i] = fullRange(last.Entries[i])
	}
	return cmp.Or(first.checkDomain(), last.checkDomain())
}

// fullRange stretches video levels, which in ten bits are from 64 to 940.
func fullRange(v math32.Vector3) math32.Vector3 {
	return v.Scale(1023).Sub(math32.Vec3(64, 64, 64)).Scale(1.0 / (940 - 64))
}

func (t *Table) checkDomain() error {
	if t.Max.Sub(t.Min).MinComponent() < 1/MaxValue {
		return fmt.Errorf("the domain is from %v to %v; each maximum must be above its minimum", t.Min, t.Max)
	}
	return nil
}
