package main

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/ingot3d/ingot/shaderreflect"
)

// idName stands in for the name of something that has none.
func idName(id uint32) string { return "_" + strconv.FormatUint(uint64(id), 10) }

func memberName(t *shaderreflect.Type, i int) string {
	return cmp.Or(t.Members[i].Name, "_m"+strconv.Itoa(i))
}

// defaultValue spells a specialization constant's default.
func defaultValue(c shaderreflect.SpecConstant) string {
	switch t := c.Type; {
	case t.Kind == shaderreflect.KindBool:
		return strconv.FormatBool(c.Default != 0)
	case t.Kind == shaderreflect.KindInt:
		shift := 64 - 8*t.Size
		return strconv.FormatInt(int64(c.Default<<shift)>>shift, 10)
	case t.Kind == shaderreflect.KindUint:
		return strconv.FormatUint(c.Default, 10)
	case t.Kind != shaderreflect.KindFloat || t.Name != "":
	case t.Size == 8:
		return strconv.FormatFloat(math.Float64frombits(c.Default), 'g', -1, 64)
	case t.Size == 4:
		return strconv.FormatFloat(float64(math.Float32frombits(uint32(c.Default))), 'g', -1, 32)
	case t.Size == 2:
		return strconv.FormatFloat(half(uint16(c.Default)), 'g', -1, 32)
	}
	return fmt.Sprintf("%#x", c.Default)
}

// half decodes an IEEE 754 binary16.
func half(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}
