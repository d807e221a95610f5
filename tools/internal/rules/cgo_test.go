package rules

import "testing"

func TestBuildsWithoutCgo(t *testing.T) {
	const (
		withCgo    = "//go:build cgo\n\npackage p\nfunc Open() {}"
		withoutCgo = "//go:build !cgo\n\npackage p\nfunc Open() {}"
		caller     = "package p\nfunc init() { Open() }"
	)
	linuxOnly := files{"render/a.go": caller, "render/a_linux.go": "package p\nfunc Open() {}"}
	for name, c := range map[string]struct {
		files  files
		target Target
		want   string
	}{
		"a window with a fallback":  {files{"engine/window/a.go": withCgo, "engine/window/b.go": withoutCgo}, linux, ""},
		"a window with no fallback": {files{"engine/a.go": "package p", "engine/window/a.go": withCgo}, linux, "build constraints exclude all"},
		"a call that needs cgo":     {files{"render/a.go": caller, "render/b.go": withCgo}, linux, "undefined: Open"},
		"Linux code on Linux":       {linuxOnly, linux, ""},
		"Linux code on Windows":     {linuxOnly, windows, "undefined: Open"},
		"Linux code on macOS":       {linuxOnly, macOS, "undefined: Open"},
		"assembly for amd64 alone": {files{
			"audio/a.go": "package p\nfunc Kernel()", "audio/a_amd64.s": "TEXT ·Kernel(SB), 4, $0\n\tRET\n",
		}, arm64, "Kernel has neither a body nor assembly"},
		"what reaches ImGui": {files{
			"editor/a.go":              "package p\nimport _ \"@editor/panels\"",
			"editor/panels/a.go":       "package p\nimport _ \"@editor/internal/gui\"",
			"editor/internal/gui/a.go": withCgo,
			"editor/document/a.go":     "package p",
		}, linux, ""},
		"the rest of the editor": {files{"editor/document/a.go": caller, "editor/document/b.go": withCgo}, linux, "undefined: Open"},
	} {
		t.Run(name, func(t *testing.T) { assertBreach(t, c.want, BuildsWithoutCgo(fixture(t, c.files), c.target)) })
	}
}
