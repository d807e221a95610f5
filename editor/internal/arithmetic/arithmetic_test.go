package arithmetic_test

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/editor/internal/arithmetic"
)

func TestTextIsWorkedOutExactly(t *testing.T) {
	for text, want := range map[string]string{
		"20*3": "60", " 2 + 3 * 4 ": "14", "(2+3)*4": "20", "1-2-3": "-4", "8/4/2": "1", "7/2": "7/2", "2--3": "5", "-(1+2)*-2": "6",
		"0.1+0.2": "3/10", "1,5": "3/2", "+.5": "1/2", "5.": "5", "010": "10", "08": "8", "1e3/1E-1": "10000", "6 × 2 ÷ 4 − 1": "2",
	} {
		if x := arithmetic.Evaluate(text); assert.NotNil(t, x, text) {
			assert.Equal(t, want, x.RatString(), text)
		}
	}
}

func TestNonsenseHasNoValue(t *testing.T) {
	for _, text := range []string{
		"", " ", "abc", "12abc", "20*", "*2", "2**3", "6//2", "(1", "1)", "()", "2(3)", "1 2", "1.2.3", "1/0", "1/(2-2)", "nan", "inf",
		"1e", "1e99999999", "0x10", strings.Repeat("(", 1000) + "1" + strings.Repeat(")", 1000),
	} {
		assert.Nil(t, arithmetic.Evaluate(text), text)
	}
}

func TestTheNearestWholeNumberIsInRange(t *testing.T) {
	for text, want := range map[string]string{
		"7/2": "4", "-7/2": "-4", "-1/3": "0", "9007199254740992+1": "9007199254740993", "1e30": "18446744073709551615", "-300": "-128",
	} {
		assert.Equal(t, want, arithmetic.Nearest(arithmetic.Evaluate(text), math.MinInt8, math.MaxUint64).String(), text)
	}
}
