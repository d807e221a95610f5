package math32

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSRGB(t *testing.T) {
	assert.Equal(t, RGB(1, 0, 1), Hex(0xff00ff))
	near(t, RGB(0.2158605, 0.0512695, 0.0030353), Hex(0x80400a), 1e-7)
	assert.Equal(t, uint32(0xff0000), RGB(7, -1, NaN()).Hex())
	for level := range uint32(256) {
		rgb := level<<16 | (255-level)<<8 | level/2
		assert.Equal(t, rgb, Hex(rgb).Hex())
	}
}

func TestColorArithmetic(t *testing.T) {
	a, b := RGBA(1, 2, 3, 0.5), RGBA(3, 4, 5, 0.25)
	assert.Equal(t, RGBA(3, 8, 15, 0.125), a.Mul(b))
	assert.Equal(t, RGBA(2, 3, 4, 0.375), a.Lerp(b, 0.5))
	assert.Equal(t, RGB(8, 12, 16), a.RGB().Add(b.RGB()).Scale(2))
}
