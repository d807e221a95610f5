package wind

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"strings"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
)

// Gusts is the handle of a [Curve].
type Gusts = library.Asset[Curve]

// Curve is the strength of a wind over time, in a loop. An empty one is steady.
type Curve struct{ keys []key }

type key struct{ seconds, strength float32 }

func gustKind() *library.Kind {
	return library.NewKind("gust curve", library.KindOptions[Curve]{Extensions: []string{".gust"}, Load: loadCurve})
}

// loadCurve reads a line for each key, with its time in seconds and its strength. A # starts a comment.
func loadCurve(fsys fs.FS, name string) (*Curve, error) {
	text, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	var keys []key
	for i, line := range strings.Split(string(text), "\n") {
		if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) == "" {
			continue
		}
		var k key
		if _, err := fmt.Sscanln(line, &k.seconds, &k.strength); err != nil || !math32.IsFinite(k.seconds+k.strength) {
			return nil, fmt.Errorf("%s:%d: want a time and a strength, such as \"2.5 0.8\"", name, i+1)
		}
		if n := len(keys); n == 0 && k.seconds != 0 || n > 0 && k.seconds <= keys[n-1].seconds {
			return nil, fmt.Errorf("%s:%d: the times must start at 0 and rise", name, i+1)
		}
		keys = append(keys, k)
	}
	if n := len(keys); n < 2 || keys[n-1].strength != keys[0].strength { // as a half-written file seldom does
		return nil, errors.New("the curve does not loop; end it with the strength that it starts with")
	}
	return &Curve{keys}, nil
}

// At returns the strength at a time. It is 1 for a nil curve.
func (c *Curve) At(seconds float64) float32 {
	if c == nil || len(c.keys) == 0 {
		return 1
	}
	t, i := float32(math.Mod(seconds, float64(c.keys[len(c.keys)-1].seconds))), 1
	for c.keys[i].seconds < t {
		i++
	}
	from, to := c.keys[i-1], c.keys[i]
	return math32.Lerp(from.strength, to.strength, (t-from.seconds)/(to.seconds-from.seconds))
}
