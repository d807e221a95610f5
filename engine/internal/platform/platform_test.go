package platform

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/input"
)

func TestDefaultsFillOnlyWhatIsZero(t *testing.T) {
	assert.Equal(t, Options{Title: "Ingot", Width: 1280, Height: 720}, Options{}.WithDefaults())
	given := Options{Title: "A", Width: 1, Height: 2, FixedSize: true, Mode: Exclusive, Monitor: 3, NoVSync: true}
	assert.Equal(t, given, given.WithDefaults())
}

func TestTheZeroDriverOpensNothing(t *testing.T) {
	assert.True(t, Headless(Driver{}))
	_, err := Open(Driver{}, Options{}, nil)
	assert.ErrorIs(t, err, ErrNoDisplay)
}

func TestBadOptionsNeverReachTheDriver(t *testing.T) {
	driver := NewDriver(func(o Options, _ *input.Queue) (Window, error) {
		t.Errorf("opened with %+v", o)
		return nil, nil
	})
	for want, o := range map[string]Options{
		"size -1x0":    {Width: -1},
		"size 0x16385": {Height: MaxSize + 1},
		"mode 3":       {Mode: 3},
		"monitor -1":   {Monitor: -1},
	} {
		_, err := Open(driver, o, nil)
		assert.ErrorContains(t, err, want)
	}
}
