package material

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/ingot3d/ingot/shaderreflect"
)

// components counts the scalars in a scalar, vector, matrix or array of them; anything else has none.
func components(t *shaderreflect.Type) int {
	switch t.Kind {
	case shaderreflect.KindInt, shaderreflect.KindUint, shaderreflect.KindFloat, shaderreflect.KindPointer:
		return 1
	case shaderreflect.KindVector, shaderreflect.KindMatrix, shaderreflect.KindArray:
		return t.Len * components(t.Elem)
	}
	return 0
}

// componentOffset returns where the i-th scalar of t lies, counting a matrix column by column.
func componentOffset(t *shaderreflect.Type, i int) int {
	switch t.Kind {
	case shaderreflect.KindVector:
		return i * t.Elem.Size
	case shaderreflect.KindMatrix:
		line, within := i/t.Elem.Len, i%t.Elem.Len
		if t.RowMajor {
			line, within = within, line
		}
		return line*t.Stride + within*t.Scalar().Size
	case shaderreflect.KindArray:
		each := components(t.Elem)
		return i/each*t.Stride + componentOffset(t.Elem, i%each)
	}
	return 0
}

// checkHints fits a binding's annotations to its types, and fills in its Hint.
func (s *Shader) checkHints(b *Binding) error {
	if b.isBlock() {
		return s.checkMemberHints(b.Type.Base())
	}
	b.Hint = s.hints[b.Name]
	if b.Hint.Default != nil {
		return errorAt(b.Hint.pos, "%s is a %s, whose @default is white, black, transparent or normal", b.Name, b.Type)
	}
	if b.Hint.Texture == "" && b.Kind != shaderreflect.Sampler {
		b.Hint.Texture = textureWords[0]
	}
	return nil
}

func (s *Shader) checkMemberHints(t *shaderreflect.Type) error {
	for _, m := range t.Members {
		h := s.hints[hintKey(t.Name, m.Name)]
		if err := h.fits(m.Type); err != nil {
			return errorAt(h.pos, "%s is %s: %w", m.Name, m.Type, err)
		}
		if err := s.checkMemberHints(m.Type.Base()); err != nil {
			return err
		}
	}
	return nil
}

func (h *Hint) fits(t *shaderreflect.Type) error {
	n, scalar := len(h.Default), t.Base().Scalar()
	switch {
	case h.Texture != "":
		return fmt.Errorf("@default(%s) is for a texture; give numbers", h.Texture)
	case n == 0:
		return nil
	case components(t) == 0:
		return fmt.Errorf("it cannot take @default; a struct's members each take their own")
	case scalar.Kind == shaderreflect.KindFloat && scalar.Size < 4:
		return fmt.Errorf("it cannot take @default; use float")
	case n != 1 && n != components(t.Base()) && n != components(t):
		return fmt.Errorf("@default has %d numbers; give 1 or %d", n, components(t))
	}
	for _, x := range h.Default {
		if !holds(scalar, x) {
			return fmt.Errorf("it cannot hold the @default %v", x)
		}
	}
	return nil
}

// holds reports whether a scalar type can take x: within its range, and whole if it is an integer.
func holds(scalar *shaderreflect.Type, x float64) bool {
	span := math.Ldexp(1, 8*scalar.Size)
	switch scalar.Kind {
	case shaderreflect.KindFloat:
		return scalar.Size == 8 || scalar.Size == 4 && (math.IsInf(x, 0) || !math.IsInf(float64(float32(x)), 0))
	case shaderreflect.KindInt:
		return x == math.Trunc(x) && x >= -span/2 && x < span/2
	}
	return x == math.Trunc(x) && x >= 0 && x < span
}

// putNumber writes x, which the scalar type holds. Every Vulkan platform is little-endian.
func putNumber(dst []byte, scalar *shaderreflect.Type, x float64) {
	var bits uint64
	switch {
	case scalar.Kind == shaderreflect.KindFloat && scalar.Size == 4:
		bits = uint64(math.Float32bits(float32(x)))
	case scalar.Kind == shaderreflect.KindFloat:
		bits = math.Float64bits(x)
	case x < 0:
		bits = uint64(int64(x))
	default:
		bits = uint64(x)
	}
	var all [8]byte
	binary.LittleEndian.PutUint64(all[:], bits)
	copy(dst[:scalar.Size], all[:])
}

// writeDefaults fills dst, which is zero, with the defaults of a struct or an array of structs.
func (s *Shader) writeDefaults(dst []byte, t *shaderreflect.Type) {
	if t.Kind == shaderreflect.KindArray && t.Len > 0 {
		s.writeDefaults(dst, t.Elem)
		for i := 1; i < t.Len; i++ {
			copy(dst[i*t.Stride:], dst[:t.Elem.Size])
		}
	}
	for _, m := range t.Members {
		if values := s.hints[hintKey(t.Name, m.Name)].Default; len(values) > 0 {
			writeDefault(dst[m.Offset:], m.Type, values)
		} else if m.Type.Base().Kind == shaderreflect.KindStruct {
			s.writeDefaults(dst[m.Offset:], m.Type)
		}
	}
}

// writeDefault repeats values over t, except that one number is a matrix's diagonal, as in GLSL.
func writeDefault(dst []byte, t *shaderreflect.Type, values []float64) {
	base := t.Base()
	diagonal := base.Kind == shaderreflect.KindMatrix && len(values) == 1
	for i := range components(t) {
		if within := i % components(base); diagonal && within/base.Elem.Len != within%base.Elem.Len {
			continue
		}
		putNumber(dst[componentOffset(t, i):], base.Scalar(), values[i%len(values)])
	}
}
