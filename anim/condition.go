package anim

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/math32"
)

const operators = "!<=>"

// condition compares a parameter with a number.
type condition struct {
	parameter           int
	number              float32
	below, equal, above bool // which outcomes it accepts
}

func (c condition) holds(value float32) bool {
	return c.below && value < c.number || c.equal && value == c.number || c.above && value > c.number
}

func (m *machine) parseCondition(text string) (c condition, err error) {
	if strings.Contains(text, "&&") || strings.Contains(text, "||") {
		return c, errors.New(`list conditions that must all hold, as ["attack", "speed > 1"], and give each alternative a transition of its own`)
	}
	name, operator, number := strings.TrimSpace(text), "!=", "0"
	if negated, ok := strings.CutPrefix(name, "!"); ok {
		name, operator = negated, "=="
	} else if at := strings.IndexAny(name, operators); at >= 0 {
		number = strings.TrimLeft(name[at:], operators)
		name, operator = name[:at], name[at:len(name)-len(number)]
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 32)
	if c.number = float32(value); err != nil || !math32.IsFinite(c.number) || !slices.Contains([]string{"<", "<=", ">", ">=", "==", "!="}, operator) {
		return c, errors.New(`write a parameter and a comparison with a number, such as "speed >= 0.5", or a flag alone, as "grounded" or "!grounded"`)
	}
	c.below, c.above, c.equal = operator[0] == '<', operator[0] == '>', len(operator) == 2
	if operator == "!=" {
		c.below, c.above, c.equal = true, true, false
	}
	c.parameter, err = m.parameterNames.find("parameter", strings.TrimSpace(name))
	return c, err
}
