package material

import (
	"bytes"
	"slices"

	"github.com/ingot3d/ingot/math32/opt"
)

// SetShader moves v to another shader, such as the same file compiled again. All
// that was set is kept if its name and type remain, wherever it now lies: an array
// keeps the elements that it still has. All else takes the new shader's defaults.
// Each [Param] of v goes on working.
func (v *Values) SetShader(s *Shader) {
	set := v.layout.number
	if set == v.Shader().materialSet {
		set = s.materialSet
	}
	v.Rebase(NewSetValues(v.Shader(), v.layout.number), NewSetValues(s, set))
}

// Rebase is [Values.SetShader] for values that began as a copy of before, such as
// what a [File] gave, when that has become after. It gives v the shader and values
// of after, but keeps what was changed in v alone.
func (v *Values) Rebase(before, after *Values) {
	next := after.Clone()
	for path := range after.layout.runtimeArrays() {
		if before.Length(path) == after.Length(path) && v.hasLength(path) {
			_ = next.SetLength(path, v.Length(path)) // it stays as it is if its elements have grown past the limit
		}
	}
	for to := range next.layout.leaves() {
		if from, ok := v.layout.counterpart(to); ok && to.inBlock {
			next.keepNumbers(to, before, v, from)
		} else if ok {
			next.keepReference(to, before, *v.referenceAt(from))
		}
	}
	a, b, mine := before.state, after.state, v.state
	next.state = StateOverride{
		Blend: merge(a.Blend, b.Blend, mine.Blend), Cull: merge(a.Cull, b.Cull, mine.Cull),
		DepthTest: merge(a.DepthTest, b.DepthTest, mine.DepthTest), DepthWrite: merge(a.DepthWrite, b.DepthWrite, mine.DepthWrite),
	}
	v.become(next)
}

// keepNumbers copies a leaf from mine if that, and not v, has changed it since before.
func (v *Values) keepNumbers(to leaf, before, mine *Values, from place) {
	var was []byte // nil if it was not set
	if p, ok := before.layout.counterpart(to); ok {
		if packed, set := before.numbers(p); set {
			was = packed
		}
	}
	kept, keptSet := mine.numbers(from)
	theirs, theirsSet := v.numbers(to.place)
	if keptSet && !bytes.Equal(was, kept) && (!theirsSet || bytes.Equal(was, theirs)) {
		v.setNumbers(to.place, kept)
	}
}

func (v *Values) keepReference(to leaf, before *Values, mine Reference) {
	var was Reference
	if p, ok := before.layout.counterpart(to); ok {
		was = *before.referenceAt(p)
	}
	if theirs := v.referenceAt(to.place); !sameReference(was, mine) && (*theirs == nil || sameReference(was, *theirs)) {
		*theirs = mine
	}
}

func merge[T comparable](before, after, mine opt.Value[T]) opt.Value[T] {
	if before == after {
		return mine
	}
	return after
}

// counterpart finds the leaf of the same name and type, even if its block was renamed.
func (l *setLayout) counterpart(of leaf) (place, bool) {
	for _, path := range []string{of.whole, of.path} {
		if name, _ := cutName(path); len(l.roots[name]) == 0 {
			continue
		}
		p, err := l.resolve(path)
		if err == nil && p.inBlock == of.inBlock && p.hint.Bool == of.hint.Bool && p.typ.String() == of.typ.String() {
			return p, true
		}
	}
	return place{}, false
}

// become takes over next's memory.
func (v *Values) become(next *Values) {
	next.changes, next.referenceChanges = v.changes, v.referenceChanges
	if v.layout != next.layout || len(v.sized) != len(next.sized) || !slices.EqualFunc(v.references, next.references, sameReference) {
		next.changes++
		next.referenceChanges++
	} else if v.state != next.state || !bytes.Equal(v.data, next.data) {
		next.changes++
	}
	*v = *next
}
