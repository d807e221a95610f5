package engine

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Only a main package may open a real window, so this stands in for its request.
func TestTheHostMayRefuseToClose(t *testing.T) {
	e, err := New(Options{})
	require.NoError(t, err)
	defer e.Close()
	asked := 0
	e.Host().SetHooks(Hooks{Close: func() bool { asked++; return asked > 1 }})
	e.askHost(false)
	e.askHost(true)
	assert.False(t, e.Done())
	e.askHost(true)
	assert.True(t, e.Done())
}
