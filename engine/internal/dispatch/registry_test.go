package dispatch

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
)

type (
	takesDelta struct{}
	returns    struct{}
	misspelt   struct{}
	innocent   struct{}
	misnamed   struct{}
	noContext  struct{}
	byPointer  struct{}
	lowerCase  struct{}
	unnamed    struct{}
)

func (takesDelta) OnUpdate(float32)                          {}
func (returns) OnStart(*script.Context) error                { return nil }
func (misspelt) OnCollide(*script.Context, script.Collision) {}
func (misnamed) OnTock(*script.Context, tick)                {}
func (noContext) OnTick(tick)                                {}
func (byPointer) OnTick(*script.Context, *tick)              {}
func (lowerCase) Onupdate(*script.Context)                   {}
func (unnamed) OnScore(*script.Context, int)                 {}
func (innocent) OnTick(tick) bool                            { return true }
func (innocent) OnGround() bool                              { return true }
func (innocent) OneShot(*script.Context)                     {}

func TestAMethodThatWouldNeverBeCalledIsAnError(t *testing.T) {
	r := NewRegistry()
	assert.EqualError(t, Register[takesDelta](r, "a"),
		`register dispatch.takesDelta as "a": method OnUpdate(float32) has the wrong signature; write OnUpdate(*script.Context)`)
	assert.ErrorContains(t, Register[returns](r, "a"), "OnStart(*script.Context) error has the wrong signature")
	assert.ErrorContains(t, Register[misspelt](r, "a"), "OnCollide would never be called")
	assert.ErrorContains(t, Register[misnamed](r, "a"), "the handler of a dispatch.tick is named OnTick")
	assert.ErrorContains(t, Register[noContext](r, "a"), "write OnTick(*script.Context, dispatch.tick)")
	assert.ErrorContains(t, Register[byPointer](r, "a"), "write OnTick(*script.Context, dispatch.tick)")
	assert.ErrorContains(t, Register[lowerCase](r, "a"), "Onupdate would never be called")
	assert.ErrorContains(t, Register[unnamed](r, "a"), "an event of a named type")
	assert.NoError(t, Register[innocent](r, "a"), "a failure does not take the name")
	assert.Empty(t, r.scripts)
}

func TestEachTypeHasOneNameOfItsOwn(t *testing.T) {
	r := NewRegistry()
	require.NoError(t, Register[ticker](r, "Ticker"))
	assert.ErrorContains(t, Register[ticker](r, "Other"), `already registered as "Ticker"`)
	assert.ErrorContains(t, Register[plain](r, "Ticker"), "already belongs to dispatch.ticker")
	assert.ErrorContains(t, Register[scene.Name](r, "Name"), `already registered as "ingot.Name"`)
	assert.ErrorContains(t, Register[plain](r, "ingot.Plain"), "the engine's")
	assert.ErrorContains(t, Register[*plain](r, "Plain"), "is a pointer")
	for _, name := range []string{"", "two words", "bell\a"} {
		assert.ErrorContains(t, Register[plain](r, name), "use a word")
	}
	assert.Len(t, r.scripts, 1)
}
