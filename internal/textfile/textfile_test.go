package textfile

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct{ data, want string }{
		"empty":                 {"", ""},
		"UTF-8":                 {"é\ufffd", "é\ufffd"},
		"UTF-8 with a mark":     {"\xef\xbb\xbfé", "é"},
		"Latin-1":               {"caf\xe9", "caf\xe9"},
		"Latin-1 with a mark":   {"\xef\xbb\xbfcaf\xe9", "caf\xe9"},
		"UTF-16LE":              {"\xff\xfea\x00\x3d\xd8\x00\xde", "a😀"},
		"UTF-16BE":              {"\xfe\xff\x00a\xd8\x3d\xde\x00", "a😀"},
		"a mark alone":          {"\xff\xfe", ""},
		"UTF-16 and a newline":  {"\xff\xfea\x00\n", "a"},
		"half a surrogate pair": {"\xff\xfe\x3d\xd8a\x00", "\ufffda"},
	} {
		assert.Equal(t, c.want, string(Decode([]byte(c.data))), name)
	}
}
