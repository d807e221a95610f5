package shaderreflect

import "math"

// Bool returns the default of a bool; ok is false for any other type.
func (c *SpecConstant) Bool() (value, ok bool) {
	ok = c.Type.Kind == KindBool
	return ok && c.Default != 0, ok
}

// Int returns the default of a signed integer of any width; ok is false for any other type.
func (c *SpecConstant) Int() (value int64, ok bool) {
	if c.Type.Kind != KindInt {
		return 0, false
	}
	return constant{typ: c.Type, bits: c.Default}.signed(), true
}

// Uint returns the default of an unsigned integer of any width; ok is false for any other type.
func (c *SpecConstant) Uint() (value uint64, ok bool) {
	if c.Type.Kind != KindUint {
		return 0, false
	}
	return c.Default, true
}

// Float returns the default of an IEEE 754 float of 16, 32 or 64 bits; ok is false for any other type.
func (c *SpecConstant) Float() (value float64, ok bool) {
	if c.Type.Kind != KindFloat || c.Type.Name != "" {
		return 0, false
	}
	switch c.Type.Size {
	case 2:
		return fromHalf(uint16(c.Default)), true
	case 4:
		return float64(math.Float32frombits(uint32(c.Default))), true
	case 8:
		return math.Float64frombits(c.Default), true
	}
	return 0, false
}

func fromHalf(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}
