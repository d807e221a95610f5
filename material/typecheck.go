package material

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/shaderreflect"
)

// maxTypeNodes bounds the types of one stage, written out in full. A few
// structs that each hold two of the next would otherwise take for ever to walk.
const maxTypeNodes = 1 << 18

// checkType makes sure that t is small enough to walk and, if it is laid out in
// a buffer, that no part of it overlaps the next or lies outside it.
func checkType(t *shaderreflect.Type, laidOut bool, nodes *int) error {
	if *nodes--; *nodes < 0 {
		return fmt.Errorf("the stage's types have more than %d members in all", maxTypeNodes)
	}
	overlaps := false
	switch t.Kind {
	case shaderreflect.KindMatrix:
		overlaps = t.Stride < lineSize(t)
	case shaderreflect.KindArray, shaderreflect.KindRuntimeArray:
		if err := checkType(t.Elem, laidOut, nodes); err != nil {
			return err
		}
		overlaps = t.Stride < max(t.Elem.Size, 1)
	case shaderreflect.KindStruct:
		free := t.Size
		for _, m := range t.Members {
			if err := checkType(m.Type, laidOut, nodes); err != nil {
				return err
			}
			free -= occupied(m.Type)
			overlaps = overlaps || free < 0
		}
	}
	if laidOut && overlaps {
		return errors.New("the offsets and strides of " + t.String() + " make its parts overlap")
	}
	return nil
}

// occupied is t's size without the padding after a last element or column, where
// scalar layout lets the next member start.
func occupied(t *shaderreflect.Type) int {
	switch {
	case t.Kind == shaderreflect.KindArray && t.Len > 0:
		return t.Size - t.Stride + occupied(t.Elem)
	case t.Kind == shaderreflect.KindMatrix:
		return t.Size - t.Stride + lineSize(t)
	}
	return t.Size
}

// lineSize is that of a matrix's column, or its row if it is row-major.
func lineSize(t *shaderreflect.Type) int {
	if t.RowMajor {
		return t.Len * t.Scalar().Size
	}
	return t.Elem.Size
}

// difference describes the first place where two types differ, as each has it.
// It returns empty strings if they are alike. Names count only where both have one.
func difference(a, b *shaderreflect.Type, pathA, pathB string) (string, string) {
	spell := func(t *shaderreflect.Type, path string) string { return fmt.Sprintf("%s as %s", path, t) }
	switch {
	case a.Kind != b.Kind || a.Len != b.Len || a.Image != b.Image:
		return spell(a, pathA), spell(b, pathB)
	case a.Kind == shaderreflect.KindPointer:
		return "", ""
	case a.Kind == shaderreflect.KindStruct:
		return memberDifference(a, b, pathA, pathB)
	case a.Elem == nil && a.Size != b.Size:
		return spell(a, pathA), spell(b, pathB)
	case a.Elem == nil:
		return "", ""
	}
	if inA, inB := difference(a.Elem, b.Elem, pathA+"[]", pathB+"[]"); inA != "" {
		if a.Base().Kind == shaderreflect.KindStruct {
			return inA, inB
		}
		return spell(a, pathA), spell(b, pathB)
	}
	if a.Stride != b.Stride || a.RowMajor != b.RowMajor {
		order := map[bool]string{true: ", row-major"}
		return fmt.Sprintf("%s with stride %d%s", pathA, a.Stride, order[a.RowMajor]),
			fmt.Sprintf("%s with stride %d%s", pathB, b.Stride, order[b.RowMajor])
	}
	return "", ""
}

func memberDifference(a, b *shaderreflect.Type, pathA, pathB string) (string, string) {
	for i := range min(len(a.Members), len(b.Members)) {
		ma, mb := a.Members[i], b.Members[i]
		nameA, nameB := pathA+"."+ma.Name, pathB+"."+mb.Name
		if inA, inB := difference(ma.Type, mb.Type, nameA, nameB); inA != "" {
			return inA, inB
		}
		if ma.Offset != mb.Offset || ma.Name != mb.Name && ma.Name != "" && mb.Name != "" {
			return fmt.Sprintf("%s at offset %d", nameA, ma.Offset), fmt.Sprintf("%s at offset %d", nameB, mb.Offset)
		}
	}
	if len(a.Members) != len(b.Members) {
		return fmt.Sprintf("%s with %d members", pathA, len(a.Members)), fmt.Sprintf("%s with %d", pathB, len(b.Members))
	}
	return "", ""
}
