package xvfb

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDisplaysAreSeparate(t *testing.T) {
	first, second := New(t, Options{}), New(t, Options{Width: 320, Height: 200, WindowManager: true})
	assert.Equal(t, "1600 900", first.Do("getdisplaygeometry"))
	assert.Equal(t, "320 200", second.Do("getdisplaygeometry"))
	assert.Equal(t, image.Rect(0, 0, 320, 200), second.Screenshot().Bounds())
}

// verdict records how a test would have been stopped.
type verdict struct {
	testing.TB
	got chan string
}

func (v verdict) Skipf(format string, args ...any)  { v.stop("skip " + fmt.Sprintf(format, args...)) }
func (v verdict) Fatalf(format string, args ...any) { v.stop("fail " + fmt.Sprintf(format, args...)) }

func (v verdict) stop(message string) {
	v.got <- message
	runtime.Goexit()
}

func TestAMissingProgramSkipsExceptInCI(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for ci, want := range map[string]string{"": "skip", "true": "fail"} {
		t.Setenv("CI", ci)
		v := verdict{t, make(chan string)}
		go New(v, Options{})
		assert.Regexp(t, "^"+want+" .*install xvfb", <-v.got)
	}
}

func TestDecodeScreen(t *testing.T) {
	// The 25 words of XWDFileHeader, from X11/XWDFile.h.
	header := [25]uint32{0: 100, 4: 1, 5: 2, 11: 32, 12: 8, 19: 1}
	var file bytes.Buffer
	require.NoError(t, binary.Write(&file, binary.BigEndian, header))
	file.Write(make([]byte, xwdColorSize))
	file.Write([]byte{3, 2, 1, 0, 9, 9, 9, 9, 6, 5, 4, 0, 9, 9, 9, 9})

	img, err := decodeScreen(file.Bytes())
	require.NoError(t, err)
	assert.Equal(t, color.RGBA{1, 2, 3, 255}, img.At(0, 0))
	assert.Equal(t, color.RGBA{4, 5, 6, 255}, img.At(0, 1))

	_, err = decodeScreen(file.Bytes()[:file.Len()-1])
	assert.ErrorContains(t, err, "shorter")
}
