package billboard

import (
	"fmt"
	"strconv"
	"strings"
)

// Facing says how a billboard or a text turns.
type Facing uint8

// The ways of facing. Only Fixed follows its entity's rotation.
const (
	Camera  Facing = iota // parallel to the picture, and upright in it
	Upright               // towards the camera, turning only about the world's Y
	Fixed                 // in the entity's XY plane, to be read from +Z
)

var facingNames = [...]string{Camera: "camera", Upright: "upright", Fixed: "fixed"}

// MarshalText returns "camera", "upright" or "fixed", or the number of any other value.
func (f Facing) MarshalText() ([]byte, error) {
	if f > Fixed {
		return strconv.AppendUint(nil, uint64(f), 10), nil
	}
	return []byte(facingNames[f]), nil
}

// UnmarshalText reads what [Facing.MarshalText] wrote, in any letter case.
func (f *Facing) UnmarshalText(word []byte) error {
	for i, name := range facingNames {
		if strings.EqualFold(name, string(word)) {
			*f = Facing(i)
			return nil
		}
	}
	number, err := strconv.ParseUint(string(word), 10, 8)
	if err != nil {
		return fmt.Errorf(`%.40q is no way of facing; give "camera", "upright" or "fixed"`, word)
	}
	*f = Facing(number)
	return nil
}
