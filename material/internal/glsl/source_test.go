package glsl

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"
)

// FuzzRead checks that lines keep their numbers, and that the only includes left for glslc are our copies.
func FuzzRead(f *testing.F) {
	f.Add("#include \"b\"\nuniform U { float a; // @default(1)\n};\n#pragma stage vertex\nvoid main() {}")
	f.Add("#pragma stage compute\n#inc\\\nlude \"c\"\n/* a\n*/ # /*\n*/ include <c>\nstruct S{{ layout(")
	f.Fuzz(func(t *testing.T, text string) {
		fsys := fstest.MapFS{"a": {Data: []byte(text)}, "b": {Data: []byte(`#include "b"`)}}
		s, err := Read(fsys, "a", nil, "", nil)
		if err != nil {
			return
		}
		main := s.files[0]
		require.Len(t, main.code, strings.Count(main.text, "\n")+1)
		for _, l := range main.code {
			if directive, ok := strings.CutPrefix(strings.TrimSpace(l), "#"); ok {
				if word, _ := cutWord(strings.TrimSpace(directive)); word == "include" {
					require.Regexp(t, `^#include "f\d+"$`, l)
				}
			}
		}
		if scan, err := s.scan(strings.Join(main.scan, "\n")); err == nil {
			for _, d := range scan.Declarations {
				require.True(t, IsIdentifier(d.Name))
			}
		}
	})
}
