package physics

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/math32"
)

// Every error from this package wraps one of these.
var (
	// ErrInvalid is a value that is out of range, not a number, or at odds with another.
	ErrInvalid = errors.New("physics: invalid value")
	// ErrNotFound is a handle that is zero, or whose body or joint has been removed.
	ErrNotFound = errors.New("physics: not in the world")
	// ErrSnapshot is bytes that are not a snapshot that this version can read.
	ErrSnapshot = errors.New("physics: unreadable snapshot")
)

// These keep every product in a step within a float32.
const (
	minSize     = 1e-4
	maxSize     = 1e6
	maxPosition = 1e9
	maxRate     = 1e6 // of speeds, accelerations, damping and other coefficients
	minMass     = 1e-9
	maxMass     = 1e15
	maxLoad     = 1e15 // of forces, torques and impulses
)

type vec = math32.Vector3

func invalid(what string) error { return fmt.Errorf("%w: %s", ErrInvalid, what) }

func checkRange(name string, v, low, high float32) error {
	if v >= low && v <= high {
		return nil
	}
	return outOfRange(name, v, low, high)
}

// outOfRange is apart so that checkRange is inlined.
func outOfRange(name string, v, low, high float32) error {
	return fmt.Errorf("%w: %s is %v, and must be from %v to %v", ErrInvalid, name, v, low, high)
}

// checkOptional is checkRange for a value whose zero stands for a default.
func checkOptional(name string, v, low, high float32) error {
	if v == 0 {
		return nil
	}
	return checkRange(name, v, low, high)
}

func within(v vec, limit float32) bool {
	return v.X <= limit && v.Y <= limit && v.Z <= limit && v.X >= -limit && v.Y >= -limit && v.Z >= -limit
}

func checkVector(name string, v vec, limit float32) error {
	if within(v, limit) {
		return nil
	}
	return fmt.Errorf("%w: %s is %v, and each part must be a number within ±%v", ErrInvalid, name, v, limit)
}

func checkPose(position vec, rotation math32.Quaternion) error {
	if !rotation.IsFinite() {
		return fmt.Errorf("%w: rotation is %v, and each part must be a finite number", ErrInvalid, rotation)
	}
	return checkVector("position", position, maxPosition)
}

// unit takes zero for the identity, and leaves the bits of a unit quaternion alone.
func unit(q math32.Quaternion) math32.Quaternion {
	if math32.Abs(q.Dot(q)-1) < 1e-6 {
		return q
	}
	return q.Normalize()
}

// capped shortens v to at most limit.
func capped(v vec, limit float32) vec {
	if v.LengthSq() > limit*limit {
		return v.Normalize().Scale(limit)
	}
	return v
}

// firstError is cmp.Or for where it counts: that calls the runtime to compare each.
func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
