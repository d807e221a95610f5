package need

import (
	"errors"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
)

type verdict struct {
	testing.TB
	got string
}

func (v *verdict) Skipf(string, ...any)  { v.got = "skip"; runtime.Goexit() }
func (v *verdict) Fatalf(string, ...any) { v.got = "fail"; runtime.Goexit() }

func verdictOf(t *testing.T, test func(testing.TB)) string {
	v, done := &verdict{TB: t, got: "pass"}, make(chan struct{})
	go func() {
		defer close(done)
		test(v)
	}()
	<-done
	return v.got
}

func TestWhatIsMissingSkipsOrInCIFails(t *testing.T) {
	for ci, want := range map[string]string{"": "skip", "false": "skip", "true": "fail"} {
		t.Setenv("CI", ci)
		assert.Equal(t, "pass", verdictOf(t, func(t testing.TB) { NoError(t, nil) }))
		assert.Equal(t, want, verdictOf(t, func(t testing.TB) { NoError(t, errors.New("no driver")) }))
		assert.Equal(t, want, verdictOf(t, func(t testing.TB) { Program(t, "no-such-program") }))
		assert.Equal(t, want, verdictOf(t, func(t testing.TB) { Shared(t, "no/such/file") }))
	}
}
