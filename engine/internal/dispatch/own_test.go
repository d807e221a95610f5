package dispatch

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/script"
)

type (
	bareUpdate   struct{}
	helperUpdate struct{}
	withTrigger  struct{}
)

func (bareUpdate) Update(*script.Context)                            {}
func (helperUpdate) Update(*script.Context)                          {}
func (helperUpdate) OnUpdate(*script.Context)                        {}
func (helperUpdate) Start(int)                                       {}
func (withTrigger) OnTriggerEnter(*script.Context, script.Collision) {}

func TestOtherEnginesHandlersAreRefused(t *testing.T) {
	r := NewRegistry()
	assert.ErrorContains(t, Register[bareUpdate](r, "A"), "method Update would never be called; name it OnUpdate")
	assert.NoError(t, Register[helperUpdate](r, "B"))
	assert.ErrorContains(t, Register[withTrigger](r, "C"), "Collision.Sensor")
}
