package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// fields hands out the words of a record, and remembers the first that was wrong.
type fields struct {
	words []string
	err   error
}

func (f *fields) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *fields) word() string {
	if len(f.words) == 0 {
		f.fail(errors.New("it has too few fields"))
		return ""
	}
	word := f.words[0]
	f.words = f.words[1:]
	return word
}

func (f *fields) float() float32 {
	word := f.word()
	v, err := strconv.ParseFloat(word, 32)
	if err != nil || !math32.IsFinite(float32(v)) {
		f.fail(fmt.Errorf("%.20q is not a finite number", word))
	}
	return float32(v)
}

func (f *fields) vector() math32.Vector3 { return math32.Vec3(f.float(), f.float(), f.float()) }

func (f *fields) quaternion() math32.Quaternion {
	return math32.Quaternion{X: f.float(), Y: f.float(), Z: f.float(), W: f.float()}
}

// below reads a whole number from 0 up to but not including end.
func (f *fields) below(end int, name string) int {
	word := f.word()
	v, err := strconv.Atoi(word)
	if err != nil || v < 0 || v >= end {
		f.fail(fmt.Errorf("the %s is %.20q, and must be a whole number below %d", name, word, end))
		return 0
	}
	return v
}

func (f *fields) motion() physics.Motion {
	word := f.word()
	if strings.EqualFold(word, "static") {
		return physics.Static
	}
	if !strings.EqualFold(word, "dynamic") {
		f.fail(fmt.Errorf("%.20q is neither static nor dynamic", word))
	}
	return physics.Dynamic
}

// finish returns what was wrong with the record, or else with what was made of it.
func (f *fields) finish(made error) error {
	if len(f.words) > 0 && f.words[0][0] != '#' && made == nil {
		f.fail(errors.New("it has too many fields"))
	}
	return cmp.Or(f.err, made)
}
