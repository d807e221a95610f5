//go:build cgo || windows || darwin || js

package speaker

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"
)

// device is oto's context, of which a process has one and can never close it.
// It is suspended while it has no users.
var device struct {
	sync.Mutex
	context *oto.Context
	buffer  time.Duration
	err     error
	users   int
}

// acquire returns the context and the length of its buffer.
func acquire(buffer time.Duration) (*oto.Context, time.Duration, error) {
	device.Lock()
	defer device.Unlock()
	switch {
	case device.err != nil:
	case device.context == nil:
		device.buffer = buffer
		device.context, device.err = newContext(buffer)
	case device.users == 0:
		device.err = device.context.Resume()
	}
	if device.err != nil {
		cause := strings.Join(strings.Fields(device.err.Error()), " ")
		return nil, 0, fmt.Errorf("speaker: no sound device could be opened: %s", cause)
	}
	device.users++
	return device.context, device.buffer, nil
}

func newContext(buffer time.Duration) (*oto.Context, error) {
	defer hushDriver()()
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: buffer,
	})
	if err != nil {
		return nil, err
	}
	if runtime.GOOS != "js" { // a browser is not ready until the page is clicked
		<-ready
	}
	return context, context.Err() // only now does a missing device show
}

func release() error {
	device.Lock()
	defer device.Unlock()
	if device.users--; device.users > 0 {
		return nil
	}
	return device.context.Suspend()
}
