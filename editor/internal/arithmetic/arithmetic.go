// Package arithmetic works out what a user types in place of a number, such as "20*3".
package arithmetic

import (
	"math/big"
	"regexp"
	"strings"
)

// maxLength is the longest text, in bytes. With exponents of three digits, it bounds the work.
const maxLength = 256

var (
	spellings = strings.NewReplacer(",", ".", "×", "*", "÷", "/", "−", "-")
	literal   = regexp.MustCompile(`^(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?`)
)

// Evaluate returns the exact value of decimal numbers joined by + - * / and brackets.
// A comma is a decimal point. It returns nil for any other text, and for a division by zero.
func Evaluate(text string) *big.Rat {
	if len(text) > maxLength {
		return nil
	}
	p := parser{rest: spellings.Replace(text)}
	if x := p.sum(); !p.failed && strings.TrimSpace(p.rest) == "" {
		return x
	}
	return nil
}

// Nearest returns the whole number from low to high that is nearest to x. Halves go away from zero.
func Nearest(x *big.Rat, low int64, high uint64) *big.Int {
	n, _ := new(big.Int).SetString(x.FloatString(0), 10)
	if least := big.NewInt(low); n.Cmp(least) < 0 {
		return least
	}
	if most := new(big.Int).SetUint64(high); n.Cmp(most) > 0 {
		return most
	}
	return n
}

// parser works by recursive descent.
type parser struct {
	rest   string
	failed bool
}

func (p *parser) take(sign string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimSpace(p.rest), sign)
	return found
}

func (p *parser) sum() *big.Rat {
	for x := p.product(); ; {
		switch {
		case p.take("+"):
			x.Add(x, p.product())
		case p.take("-"):
			x.Sub(x, p.product())
		default:
			return x
		}
	}
}

func (p *parser) product() *big.Rat {
	for x := p.factor(); ; {
		switch {
		case p.take("*"):
			x.Mul(x, p.factor())
		case p.take("/"):
			if y := p.factor(); y.Sign() != 0 {
				x.Quo(x, y)
			} else {
				p.failed = true
			}
		default:
			return x
		}
	}
}

func (p *parser) factor() *big.Rat {
	switch {
	case p.take("+"):
		return p.factor()
	case p.take("-"):
		return new(big.Rat).Neg(p.factor())
	case p.take("("):
		x := p.sum()
		p.failed = !p.take(")") || p.failed
		return x
	}
	digits := literal.FindString(p.rest)
	if x, ok := new(big.Rat).SetString(digits); ok && p.take(digits) {
		return x
	}
	p.failed = true
	return new(big.Rat)
}
