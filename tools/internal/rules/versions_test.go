package rules

import "testing"

func TestVersions(t *testing.T) {
	const physics = "physics v0.3.0 h1:x\n"
	for want, versions := range map[string]string{
		"": physics + "# a comment\n\nmath32 v0.1.0\r\n",
		"physics/go.mod: requires math32 v0.1.0, but versions has v0.2.0": physics + "math32 v0.2.0",

		"lacks the line: math32":               physics,
		"ecs is not a module to release":       physics + "math32 v0.1.0\necs v0.1.0",
		"tools is not a module to release":     physics + "math32 v0.1.0\ntools v0.1.0",
		"versions:2: physics is listed twice":  physics + physics,
		`versions:2: math32: "v0.1" is not a `: physics + "math32 v0.1",
		"should be v0 or v1, not v2":           physics + "math32 v2.0.0",
		"versions:1: write a folder":           "<<<<<<< HEAD ours\n",
	} {
		t.Run(want, func(t *testing.T) {
			assertBreach(t, want, Versions(fixture(t, soundModules(files{"versions": versions, "tools/a.go": "package p"}))))
		})
	}
}
