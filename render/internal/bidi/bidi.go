// Package bidi finds the embedding levels of a paragraph by the Unicode bidirectional algorithm
// (UAX #9), in linear time. Go's libraries give only runs of one direction, which join a number
// after a Hebrew word to the English after that, though the two are ordered apart.
package bidi

import (
	"slices"

	ucd "golang.org/x/text/unicode/bidi"
)

// Level is an embedding level.
type Level int8

// Auto is a paragraph's level that is to be that of its first letter.
const Auto Level = -1

const maxDepth = 125

// RightToLeft reports whether the level is odd.
func (l Level) RightToLeft() bool { return l&1 != 0 }

func (l Level) direction() ucd.Class {
	if l.RightToLeft() {
		return ucd.R
	}
	return ucd.L
}

// Resolver is working memory. The zero value is ready.
type Resolver struct {
	text     []rune
	chars    []char
	levels   []Level
	isolates []int
	sequence sequence
}

type char struct {
	class, overridden ucd.Class
	explicit          Level
	resolved          bool
	end               int // of an isolate's initiator: its PDI, or the end of the text
}

// Resolve returns the level of each rune, as far as rule L1 for one line, and that of the
// paragraph, which is given as 0, 1 or Auto. The slice is reused by the next call.
func (r *Resolver) Resolve(text []rune, base Level) ([]Level, Level) {
	r.classify(text)
	if base == Auto {
		base = r.firstStrong(0, len(text))
	}
	r.embed(base)
	r.levels = slices.Grow(r.levels[:0], len(text))[:len(text)]
	before := base
	for i, c := range r.chars {
		if removed(c.class) {
			continue
		}
		if !c.resolved {
			r.resolveSequence(i, before, base)
		}
		before = c.explicit
	}
	r.resetSpaces(base)
	return r.levels, base
}

// classify also matches isolates, by BD9.
func (r *Resolver) classify(text []rune) {
	r.text, r.chars, r.isolates = text, r.chars[:0], r.isolates[:0]
	for i, letter := range text {
		p, _ := ucd.LookupRune(letter)
		class := p.Class()
		r.chars = append(r.chars, char{class: class, overridden: class, end: len(text)})
		if last := len(r.isolates) - 1; class == ucd.PDI && last >= 0 {
			r.chars[r.isolates[last]].end, r.isolates = i, r.isolates[:last]
		} else if opensIsolate(class) {
			r.isolates = append(r.isolates, i)
		}
	}
}

func opensIsolate(c ucd.Class) bool { return c == ucd.LRI || c == ucd.RLI || c == ucd.FSI }

// removed is rule X9.
func removed(c ucd.Class) bool {
	return c == ucd.BN || c == ucd.PDF || c == ucd.LRE || c == ucd.RLE || c == ucd.LRO || c == ucd.RLO
}

// firstStrong is rules P2 and P3.
func (r *Resolver) firstStrong(from, to int) Level {
	for i := from; i < to; i++ {
		switch c := r.chars[i]; {
		case c.class == ucd.L:
			return 0
		case c.class == ucd.R || c.class == ucd.AL:
			return 1
		case opensIsolate(c.class):
			i = c.end
		}
	}
	return 0
}

// embed is rules X1 to X8.
func (r *Resolver) embed(base Level) {
	type status struct {
		level             Level
		override, isolate bool
	}
	var room [maxDepth + 2]status
	stack := append(room[:0], status{level: base})
	var extraIsolates, extraEmbeddings, isolates int
	for i := range r.chars {
		c := &r.chars[i]
		switch {
		case c.class == ucd.PDI && extraIsolates > 0:
			extraIsolates--
		case c.class == ucd.PDI && isolates > 0:
			for !stack[len(stack)-1].isolate {
				stack = stack[:len(stack)-1]
			}
			stack, isolates, extraEmbeddings = stack[:len(stack)-1], isolates-1, 0
		case c.class != ucd.PDF || extraIsolates > 0:
		case extraEmbeddings > 0:
			extraEmbeddings--
		case len(stack) > 1 && !stack[len(stack)-1].isolate:
			stack = stack[:len(stack)-1]
		}
		top := stack[len(stack)-1]
		if c.explicit = top.level; c.class == ucd.B {
			c.explicit = base
		} else if top.override {
			c.overridden = top.level.direction()
		}
		isolate := opensIsolate(c.class)
		if !isolate && (!removed(c.class) || c.class == ucd.BN || c.class == ucd.PDF) {
			continue
		}
		next := int(top.level) + 1
		odd := c.class == ucd.RLE || c.class == ucd.RLO || c.class == ucd.RLI || c.class == ucd.FSI && r.firstStrong(i+1, c.end) == 1
		if odd != (next&1 == 1) {
			next++
		}
		switch {
		case next <= maxDepth && extraIsolates+extraEmbeddings == 0:
			stack = append(stack, status{Level(next), c.class == ucd.LRO || c.class == ucd.RLO, isolate})
			if isolate {
				isolates++
			}
		case isolate:
			extraIsolates++
		case extraIsolates == 0:
			extraEmbeddings++
		}
	}
}

// resolveSequence gathers the isolating run sequence that starts at i (rule X10), and sets its levels.
func (r *Resolver) resolveSequence(i int, before, base Level) {
	s, level, after := &r.sequence, r.chars[i].explicit, base
	s.items = s.items[:0]
	for {
		c, next := &r.chars[i], i+1
		c.resolved = true
		s.items = append(s.items, item{at: i, letter: r.text[i], class: c.overridden, mark: c.overridden == ucd.NSM})
		for next < len(r.chars) && removed(r.chars[next].class) {
			next++
		}
		if next < len(r.chars) && r.chars[next].explicit == level {
			i = next
		} else if opensIsolate(c.class) && c.end < len(r.chars) {
			i = c.end
		} else {
			if next < len(r.chars) && !opensIsolate(c.class) {
				after = r.chars[next].explicit
			}
			break
		}
	}
	s.start, s.end, s.embedding = max(level, before).direction(), max(level, after).direction(), level.direction()
	s.resolveWeak()
	s.resolveBrackets()
	s.resolveNeutral()
	for _, it := range s.items { // rules I1 and I2
		switch {
		case it.class == s.embedding:
			r.levels[it.at] = level
		case it.class == ucd.R || level.RightToLeft():
			r.levels[it.at] = level + 1
		default:
			r.levels[it.at] = level + 2
		}
	}
}

// resetSpaces gives what X9 removed the level of what precedes it, and applies rule L1.
func (r *Resolver) resetSpaces(base Level) {
	level := base
	for i, c := range r.chars {
		if removed(c.class) {
			r.levels[i] = level
		}
		level = r.levels[i]
	}
	trailing := true
	for i, c := range slices.Backward(r.chars) {
		space := c.class == ucd.WS || c.class == ucd.PDI || opensIsolate(c.class) || removed(c.class)
		if trailing = trailing && space || c.class == ucd.S || c.class == ucd.B; trailing {
			r.levels[i] = base
		}
	}
}
