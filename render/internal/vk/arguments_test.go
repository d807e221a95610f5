package vk

import (
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAListThatGrowsBetweenTheCallsIsReadWhole(t *testing.T) {
	const incomplete = 5
	var c Commands
	devices := []int{1, 2}
	got, err := List(&c, func(n *uint32, p *int) error {
		if p == nil {
			*n, devices = uint32(len(devices)), []int{1, 2, 3}
			return c.check("count", SUCCESS)
		}
		if *n = uint32(copy(unsafe.Slice(p, *n), devices)); int(*n) < len(devices) {
			return c.check("items", incomplete)
		}
		return c.check("items", SUCCESS)
	})
	require.NoError(t, err)
	assert.Equal(t, []int{1, 2, 3}, got)
}
