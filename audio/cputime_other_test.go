//go:build !unix

package audio_test

import (
	"testing"
	"time"
)

func cpuTime(b *testing.B) time.Duration {
	b.Skip("CPU time is measured only on Unix")
	return 0
}
