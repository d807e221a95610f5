package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

const notFinite = "its Transform has a NaN or an infinity, so it has no place; look for a division by zero"

// maxComplaints is how many entities a scene names for one mistake.
const maxComplaints = 100

// Warn logs a mistake that has no effect or a wrong one, such as "it has a Wind but no Body; give it one", with
// e's name, and adds it to [Scene.Warnings]. Each entity is named once for a text, and at most 100 are.
func (s *Scene) Warn(e ecs.Entity, mistake string) {
	named := s.complaints[mistake]
	if named[e] || len(named) >= maxComplaints {
		return
	}
	if named == nil {
		named = map[ecs.Entity]bool{}
		s.complaints[mistake] = named
	}
	named[e] = true
	err := fmt.Errorf("entity %s: %s", s.Describe(e), mistake)
	if len(named) == maxComplaints {
		err = fmt.Errorf("%w (no more of these will be named)", err)
	}
	if !s.warned[err.Error()] {
		s.warned[err.Error()] = true
		s.Tools().AddWarning(err)
	}
}

// Inspect fills in the literals among Transforms that were written, and warns of those that are
// not finite. Filling in changes no meaning, so it need not mark them again.
func (tools Tools) Inspect(run ecs.Chunk1[Transform]) {
	if allSound(run.A) {
		return
	}
	s := tools.scene
	for i, e := range run.Entities() {
		t := &run.A[i]
		if t.isLiteral() {
			*t = t.Filled()
		}
		if !t.isFinite() && (!ecs.StoreOf[Collider](s.world).Has(e) || ecs.StoreOf[Character](s.world).Has(e)) { // physics refuses a collider's
			s.Warn(e, notFinite)
		}
	}
}

// allSound reports whether the Transforms are surely finite and filled in. It is run on all that move,
// so it has no branch: a NaN or an infinity stays in a sum.
func allSound(transforms []Transform) bool {
	var a, b, c, d, e float32
	sized := ^uint32(0)
	for i := range transforms {
		t := &transforms[i]
		a += t.Position.X + t.Position.Y
		b += t.Position.Z + t.Rotation.X
		c += t.Rotation.Y + t.Rotation.Z
		d += t.Rotation.W + t.Scale.X
		e += t.Scale.Y + t.Scale.Z
		sized &= math.Float32bits(t.sized)
	}
	return sized != 0 && math32.IsFinite(a+b+c+d+e)
}

// Warnings returns what was amiss in the files that the scene has read: missing
// assets and prefabs, and unknown components, fields and keys. It also has the mistakes
// met since, such as those of [Scene.Warn]. Each was also logged.
func (s *Scene) Warnings() []error { return slices.Clone(s.warnings) }

// AddWarning logs what is amiss in a file that the scene has read, and adds it to [Scene.Warnings].
func (tools Tools) AddWarning(err error) {
	s := tools.scene
	s.warnings = append(s.warnings, err)
	s.options.Logger.Warn(err.Error())
}
