package gpu

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Every other test trusts the layer's silence. This one shows that it can speak.
func TestAHazardBetweenTwoSubmitsIsReported(t *testing.T) {
	for name, guarded := range map[string]bool{"with a barrier": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			d, log := openLogged(t)
			first, second := newBuffer(t, d, OnDevice, 256), newBuffer(t, d, OnDevice, 256)
			require.NoError(t, d.Write(first, 0, make([]byte, 256)))
			require.NoError(t, d.Submit())
			require.Zero(t, d.ValidationMessages())

			if guarded {
				d.Barrier(TransferWrite, TransferRead)
			}
			d.Copy(second, 0, first.Whole())
			require.NoError(t, d.Finish())
			if guarded {
				assert.Empty(t, log.String())
			} else {
				assert.Contains(t, log.String(), "SYNC-HAZARD-READ-AFTER-WRITE")
				assert.Positive(t, d.ValidationMessages())
			}
		})
	}
}

func TestALeakIsReported(t *testing.T) {
	d, log := openLogged(t)
	require.NoError(t, d.Allocate(&Buffer{}, 256))
	d.Close()
	assert.Contains(t, log.String(), "VUID-vkDestroyDevice-device")
}
