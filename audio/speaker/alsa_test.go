//go:build linux && cgo

package speaker_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/audio/speaker"
)

const (
	rate   = 48000
	frames = rate / 5
	rounds = 3
)

// TestMain runs the game in a child process, as oto opens its device only once in each.
func TestMain(m *testing.M) {
	if os.Getenv("INGOT_SPEAKER_CHILD") == "" {
		os.Exit(m.Run())
	}
	for round := range rounds {
		if err := playOnce(round); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
	}
}

// signal is stereo, differs in each round, and is never zero.
func signal(round int) []float32 {
	var samples []float32
	for i := range frames {
		v := float32(0.5 + 0.25*math.Sin(2*math.Pi*440*float64((round+1)*i)/rate))
		samples = append(samples, v, -v/2)
	}
	return samples
}

func playOnce(round int) error {
	m, err := audio.NewMixer(audio.Options{Speaker: speaker.Default(), SampleRate: 22050 * round})
	if err != nil {
		return err
	}
	s, err := audio.NewSound(signal(round), audio.SoundOptions{Channels: 2})
	if err != nil {
		return err
	}
	for v := m.Play(s, audio.PlayOptions{}); m.Playing(v); {
		time.Sleep(time.Millisecond)
	}
	time.Sleep(50 * time.Millisecond)
	fmt.Println("ended:", m.SpeakerErr())
	return m.Close()
}

// runGame runs the child with only the devices of an ALSA configuration.
func runGame(t *testing.T, config string) (stdout, stderr string) {
	dir := t.TempDir()
	path := filepath.Join(dir, "asoundrc")
	require.NoError(t, os.WriteFile(path, []byte(config), 0o600))
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), self)
	cmd.Env = append(os.Environ(), "INGOT_SPEAKER_CHILD=1", "ALSA_CONFIG_PATH="+path, "HOME="+dir)
	var out, warnings strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &warnings
	limit := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	defer limit.Stop()
	require.NoError(t, cmd.Run(), "%s%s", &out, &warnings)
	return out.String(), warnings.String()
}

func TestPlaysIntoAFileDeviceEachTimeItIsOpened(t *testing.T) {
	// The file is a pipe, read slowly: nothing else gives this device a pace.
	pipe := filepath.Join(t.TempDir(), "out.raw")
	require.NoError(t, syscall.Mkfifo(pipe, 0o600))
	recording := make(chan []byte, 1)
	go func() {
		var all bytes.Buffer
		defer func() { recording <- all.Bytes() }()
		f, err := os.Open(pipe)
		if !assert.NoError(t, err) {
			return
		}
		defer f.Close()
		for buffer := make([]byte, 3840); ; time.Sleep(10 * time.Millisecond) {
			n, err := f.Read(buffer)
			if all.Write(buffer[:n]); err != nil {
				return
			}
		}
	}()
	stdout, stderr := runGame(t, fmt.Sprintf("pcm.default { type file; slave.pcm { type null }; format raw; file %q }\n", pipe))
	require.Equal(t, strings.Repeat("ended: <nil>\n", rounds), stdout)
	assert.Empty(t, stderr)

	raw := <-recording
	heard := make([]float32, len(raw)/8*2)
	_, err := binary.Decode(raw, binary.LittleEndian, heard)
	require.NoError(t, err)
	// A busy machine may leave gaps, but no sample may be lost, repeated or changed.
	first := slices.IndexFunc(heard, func(v float32) bool { return v != 0 })
	assert.Zero(t, first%2, "left comes first")
	heard = slices.DeleteFunc(heard, func(v float32) bool { return v == 0 })
	want := slices.Concat(signal(0), signal(1), signal(2))
	require.Equal(t, len(want), len(heard))
	assert.True(t, slices.Equal(want, heard))
}

func TestWithNoDeviceEachMixerWarnsOnceAndRunsOn(t *testing.T) {
	stdout, stderr := runGame(t, "")
	assert.Equal(t, rounds, strings.Count(stdout, "ended: speaker: no sound device could be opened"), stdout)
	assert.Regexp(t, fmt.Sprintf(`^(.* WARN audio: going on without sound .*no sound device.*\n){%d}$`, rounds), stderr)
}
