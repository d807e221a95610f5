package main

import (
	"cmp"
	"fmt"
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
	if x, ok := c.Bool(); ok {
		return strconv.FormatBool(x)
	}
	if x, ok := c.Int(); ok {
		return strconv.FormatInt(x, 10)
	}
	if x, ok := c.Uint(); ok {
		return strconv.FormatUint(x, 10)
	}
	if x, ok := c.Float(); ok {
		return strconv.FormatFloat(x, 'g', -1, max(8*c.Type.Size, 32))
	}
	return fmt.Sprintf("%#x", c.Default)
}
