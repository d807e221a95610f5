package rules

import (
	"maps"
	"testing"
)

const (
	requireMath = "require @math32 v0.1.0"
	replaceMath = "replace @math32 => ../math32"
)

// soundModules returns a workspace with no breach, overlaid with changes.
func soundModules(changes files) files {
	all := files{
		"math32/a.go":    "package math32",
		"physics/a.go":   "package physics\nimport _ \"@math32\"",
		"physics/go.mod": goMod("physics", requireMath, replaceMath),
	}
	maps.Copy(all, changes)
	return all
}

func TestModules(t *testing.T) {
	physics := func(lines ...string) files { return files{"physics/go.mod": goMod("physics", lines...)} }
	for want, changes := range map[string]files{
		"":                                  nil,
		"physics is not listed":             {"go.work": "go 1.26.0\nuse ./math32"},
		"must be named @math32":             {"math32/go.mod": goMod("maths")},
		"does not require math32":           physics(),
		"lacks: replace @math32":            physics(requireMath),
		"math32 at v0.0.0; give a real":     physics("require @math32 v0.0.0", replaceMath),
		"000000000000; give a real":         physics("require @math32 v0.0.0-00010101000000-000000000000", replaceMath),
		"of math32 with ../math32":          physics(requireMath, "replace @math32 => /src/math32"),
		"replaces example.com/x":            physics(requireMath, replaceMath, "replace example.com/x => ../x"),
		"requires ecs, which it may not":    physics(requireMath, replaceMath, "require @ecs v0.1.0", "replace @ecs => ../ecs"),
		"engine/go.mod: lacks: replace @ma": {"engine/go.mod": goMod("engine", "require @physics v0.1.0", "replace @physics => ../physics")},
	} {
		t.Run(want, func(t *testing.T) { assertBreach(t, want, Modules(fixture(t, soundModules(changes)))) })
	}
}

func TestStandAlone(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	assertBreach(t, "", StandAlone(fixture(t, soundModules(nil))))

	onlyInWorkspace := files{"engine/a_test.go": "package engine\nimport _ \"@math32\""}
	assertBreach(t, "engine: does not load with GOWORK=off", StandAlone(fixture(t, soundModules(onlyInWorkspace))))
}
