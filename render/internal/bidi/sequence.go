package bidi

import ucd "golang.org/x/text/unicode/bidi"

// sequence is an isolating run sequence.
type sequence struct {
	items                 []item
	start, end, embedding ucd.Class // each L or R
}

type item struct {
	at     int
	letter rune
	class  ucd.Class
	mark   bool
	closer int // of an opening bracket that has one

	left, right int // how many of the items before it are strong, each way
}

// resolveWeak is rules W1 to W7.
func (s *sequence) resolveWeak() {
	items, previous, strong := s.items, s.start, s.start
	for i := range items {
		c := &items[i].class
		if *c == ucd.NSM {
			*c = previous
		}
		if previous = *c; previous == ucd.PDI || opensIsolate(previous) {
			previous = ucd.ON
		}
		switch {
		case *c == ucd.AL:
			strong, *c = ucd.AL, ucd.R
		case *c == ucd.L || *c == ucd.R:
			strong = *c
		case *c == ucd.EN && strong == ucd.AL:
			*c = ucd.AN
		}
	}
	for i := 1; i+1 < len(items); i++ {
		c, number := items[i].class, items[i-1].class
		if number == items[i+1].class && (number == ucd.EN && (c == ucd.ES || c == ucd.CS) || number == ucd.AN && c == ucd.CS) {
			items[i].class = number
		}
	}
	for i := range items {
		for j := i - 1; items[i].class == ucd.EN && j >= 0 && items[j].class == ucd.ET; j-- {
			items[j].class = ucd.EN
		}
		if items[i].class == ucd.ET && i > 0 && items[i-1].class == ucd.EN {
			items[i].class = ucd.EN
		}
	}
	strong = s.start
	for i := range items {
		if c := &items[i].class; *c == ucd.L || *c == ucd.R {
			strong = *c
		} else if *c == ucd.EN && strong == ucd.L {
			*c = ucd.L
		} else if *c == ucd.ES || *c == ucd.ET || *c == ucd.CS {
			*c = ucd.ON
		}
	}
}

// direction returns L, R, or ON for what is neutral. Numbers count as R.
func direction(c ucd.Class) ucd.Class {
	switch c {
	case ucd.L:
		return ucd.L
	case ucd.R, ucd.EN, ucd.AN:
		return ucd.R
	}
	return ucd.ON
}

// pairBrackets is BD16. It returns false if they nest too deeply to count.
func (s *sequence) pairBrackets() bool {
	var room [63]int
	open, left, right := room[:0], 0, 0
	for i := range s.items {
		it := &s.items[i]
		it.left, it.right = left, right
		if d := direction(it.class); d == ucd.L {
			left++
		} else if d == ucd.R {
			right++
		}
		switch p, _ := ucd.LookupRune(it.letter); {
		case it.class != ucd.ON || !p.IsBracket():
		case !p.IsOpeningBracket():
			for depth := len(open) - 1; depth >= 0; depth-- {
				if opener := &s.items[open[depth]]; canonical(opener.letter) == canonical(Mirror(it.letter)) {
					opener.closer, open = i, open[:depth]
					break
				}
			}
		case len(open) == len(room):
			return false
		default:
			open = append(open, i)
		}
	}
	return true
}

// resolveBrackets is rule N0.
func (s *sequence) resolveBrackets() {
	if !s.pairBrackets() {
		return
	}
	context := s.start
	for i := range s.items {
		if opener := &s.items[i]; opener.closer > 0 {
			closer := &s.items[opener.closer]
			with, against := closer.left > opener.left, closer.right > opener.right
			if s.embedding == ucd.R {
				with, against = against, with
			}
			if with {
				s.setBrackets(i, s.embedding)
			} else if against {
				s.setBrackets(i, context)
			}
		}
		if d := direction(s.items[i].class); d != ucd.ON {
			context = d
		}
	}
}

func (s *sequence) setBrackets(opener int, c ucd.Class) {
	for _, i := range [2]int{opener, s.items[opener].closer} {
		s.items[i].class = c
		for i++; i < len(s.items) && s.items[i].mark; i++ {
			s.items[i].class = c
		}
	}
}

// resolveNeutral is rules N1 and N2.
func (s *sequence) resolveNeutral() {
	before, from := s.start, 0
	for i := 0; i <= len(s.items); i++ {
		after := s.end
		if i < len(s.items) {
			after = direction(s.items[i].class)
		}
		if after == ucd.ON {
			continue
		}
		if before != after {
			before = s.embedding
		}
		for ; from < i; from++ {
			s.items[from].class = before
		}
		before, from = after, i+1
	}
}

func canonical(opener rune) rune {
	if opener == '\u2329' {
		return '\u3008'
	}
	return opener
}

// Mirror returns the other bracket of a pair, and any other rune as it is.
func Mirror(r rune) rune {
	p, _ := ucd.LookupRune(r)
	switch {
	case !p.IsBracket():
		return r
	case r >= '\u298d' && r <= '\u2990': // two pairs, one inside the other
		return '\u298d' + '\u2990' - r
	}
	step := rune(-1)
	if p.IsOpeningBracket() {
		step = 1
	}
	if neighbor, _ := ucd.LookupRune(r + step); !neighbor.IsBracket() { // as between [ and ]
		step *= 2
	}
	return r + step
}
