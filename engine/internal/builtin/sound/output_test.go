package sound

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/audio"
)

func TestTheNamesOfRemovedBusesAreForgotten(t *testing.T) {
	o := NewOutput(audio.Speaker{}, nil, func(err error) { t.Error(err) })
	music := o.Bus("music")
	for i := range 100 {
		assert.True(t, o.Mixer.RemoveBus(o.Bus(strconv.Itoa(i))))
	}
	assert.LessOrEqual(t, len(o.state.buses), 2)
	assert.Equal(t, music, o.Bus("music"))
}
