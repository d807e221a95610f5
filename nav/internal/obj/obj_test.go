package obj

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const square = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n"
	utf16 := []byte{0xff, 0xfe}
	for _, c := range []byte(square + "f 1 2 3 4") {
		utf16 = append(utf16, c, 0)
	}
	for name, c := range map[string]struct {
		text string
		area float32
	}{
		"slashes":          {square + "vt 0 0\nvn 0 1 0\nusemtl a\ns off\nf 1/1/1 2//1 3/1 4\nl 1 2", 4},
		"negative":         {square + "f -4 -3 -2 -1 # floor", 4},
		"mark and CRLF":    {"\ufeffv 0 0 0 1 1 1\r\nv\t0 0 2e0\r\n  v +2 0 2.\r\nf 1 2 3\r\n", 2},
		"CR":               {"v 0 0 0\rv 0 0 2\rv 2 0 2\rf 1 2 3", 2},
		"UTF-16":           {string(utf16), 4},
		"continued":        {square + "f 1 2 \\\n 3 4", 4},
		"path in a name":   {"mtllib C:\\models\\\n" + square + "f 1 2 3 4", 4},
		"concave, L-shape": {"v 0 0 2\nv 1 0 2\nv 1 0 1\nv 2 0 1\nv 2 0 0\nv 0 0 0\nf 2 3 4 5 6 1", 3},
	} {
		triangles, err := Parse([]byte(c.text))
		require.NoError(t, err, name)
		var area float32
		for _, p := range triangles {
			area += max(p[1].Sub(p[0]).Cross(p[2].Sub(p[0])).Y/2, 0)
		}
		assert.Equal(t, c.area, area, name)
	}
}

func TestBadFilesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "no faces",
		"v 0 0":            "line 1: a vertex has 2 numbers",
		"\nv 0 nan 0":      `line 2: "nan" is not a finite number`,
		"v 0 0 0\nf 1 2 1": `line 2: "2" is none of the 1 vertices`,
		"v 0 0 0\nf 0 1 1": `"0" is none`,
	} {
		_, err := Parse([]byte(text))
		assert.ErrorContains(t, err, want)
	}
}
