package gpu

import (
	"bytes"
	"log/slog"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

// openLogged returns a validating device, and what its layer says.
func openLogged(t *testing.T) (*Device, *bytes.Buffer) {
	t.Helper()
	log := &bytes.Buffer{}
	d, err := Open(Options{Validate: true, Logger: slog.New(slog.NewTextHandler(log, nil))})
	need.NoError(t, err)
	t.Cleanup(d.Close)
	return d, log
}

// open returns a device on which any message, a leak included, fails the test.
func open(t *testing.T) *Device {
	t.Helper()
	d, log := openLogged(t)
	t.Cleanup(func() {
		d.Close()
		assert.Empty(t, log.String())
	})
	return d
}

func newBuffer(t *testing.T, d *Device, where Location, size int) *Buffer {
	t.Helper()
	b := &Buffer{Location: where}
	require.NoError(t, d.Allocate(b, size))
	t.Cleanup(func() { d.Free(b) })
	return b
}

func contents(t *testing.T, d *Device, b *Buffer) []byte {
	t.Helper()
	host := newBuffer(t, d, Readback, b.Size)
	d.Barrier(Anything, TransferRead)
	d.Copy(host, 0, b.Whole())
	d.Barrier(TransferWrite, HostRead)
	require.NoError(t, d.Finish())
	require.NoError(t, d.Invalidate(host))
	return slices.Clone(host.Bytes)
}

func blockCount(d *Device) (n int) {
	for kind := range d.memory.pools {
		for _, p := range d.memory.pools[kind] {
			n += len(p.blocks)
		}
	}
	return n
}
