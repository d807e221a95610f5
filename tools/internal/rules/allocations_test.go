package rules

import "testing"

func TestAllocationCounts(t *testing.T) {
	for runs, want := range map[string]string{"2": "", "120": "ecs/a_test.go:2: AllocsPerRun rounds", "frames": "rounds its mean down"} {
		w := fixture(t, files{"ecs/a_test.go": "package p\nvar _ = testing." + "AllocsPerRun(" + runs + ", nil)"})
		assertBreach(t, want, AllocationCounts(w))
	}
}
