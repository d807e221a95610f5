package anim

import (
	"errors"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// root splits a bone's motion in each clip into a stride over the ground, and a pose that stays in place.
// The bone's ancestors are taken to be at rest.
type root struct {
	RootMotion
	bone              int
	toModel, toParent math32.Matrix4
	axis              math32.Vector3 // the model's Y in the parent's space, reversed by a mirror
	clips             []*Clip
	starts            []Transform
}

// stride is a turn about Y and then a move.
type stride struct {
	move math32.Vector3
	turn float32
}

func (s stride) plus(o stride, share float32) stride {
	return stride{s.move.AddScaled(o.move, share), s.turn + float32(o.turn*share)}
}

// then is s, followed by a stride from where it ends.
func (s stride) then(o stride) stride {
	return stride{s.move.Add(turned(o.move, s.turn)), s.turn + o.turn}
}

// until is the stride from s to o, by the shorter turn.
func (s stride) until(o stride) stride {
	turn := o.turn - s.turn
	return stride{turned(o.move.Sub(s.move), -s.turn), turn - float32(2*math32.Pi*math32.Round(turn/(2*math32.Pi)))}
}

func turned(v math32.Vector3, angle float32) math32.Vector3 {
	if angle == 0 {
		return v
	}
	return math32.QuatAxisAngle(up, angle).Rotate(v)
}

func newRoot(options RootMotion, s *Skeleton, clips []*Clip) (r *root, err error) {
	if options.Bone == "" {
		if options.Rise || options.Turn {
			err = errors.New("it needs a Bone")
		}
		return nil, err
	}
	r = &root{RootMotion: options, clips: clips}
	if r.bone, err = s.Bone(options.Bone); err != nil {
		return nil, err
	}
	r.toModel = s.rest.Matrix(s.Parent(r.bone))
	var ok bool
	if r.toParent, ok = r.toModel.Inverse(); !ok {
		return nil, errors.New("the bone's parent has no size")
	}
	r.axis = r.toParent.MulDirection(up).Normalize().Scale(math32.Copysign(1, r.toModel.Determinant()))
	for _, clip := range clips {
		r.starts = append(r.starts, clip.local(r.bone, 0))
	}
	return r, nil
}

// split returns the stride from a clip's start to a transform, and what is left of the transform.
func (r *root) split(clip int, t Transform) (s stride, left Transform) {
	start := &r.starts[clip]
	if r.Turn {
		change := t.Rotation.Mul(start.Rotation.Conjugate())
		s.turn = float32(2 * math32.Atan2(math32.Vector4(change).XYZ().Dot(r.axis), change.W))
		t.Rotation = math32.QuatAxisAngle(r.axis, -s.turn).Mul(t.Rotation)
	}
	at, pinned := r.toModel.MulPoint(t.Position), r.toModel.MulPoint(start.Position)
	if !r.Rise {
		pinned.Y = at.Y
	}
	s.move, t.Position = at.Sub(turned(pinned, s.turn)), r.toParent.MulPoint(pinned)
	return s, t
}

func (r *root) pin(pose *Pose, clip int) {
	_, left := r.split(clip, pose.Local(r.bone))
	pose.SetLocal(r.bone, left)
}

func (r *root) at(clip int, phase float32) stride {
	c := r.clips[clip]
	s, _ := r.split(clip, c.local(r.bone, float32(phase*c.duration)))
	return s
}

// travel is a clip's stride in a state's last step.
func (r *root) travel(clip int, now *playing, s *state) (total stride) {
	from := r.at(clip, s.wrap(now.phaseBefore))
	if loops := math.Floor(now.phase) - math.Floor(now.phaseBefore); !s.once && loops != 0 {
		leaves, enters := r.at(clip, 1), r.at(clip, 0)
		if loops < 0 {
			leaves, enters = enters, leaves
		}
		for range int(min(math.Abs(loops), maxCycles)) {
			total, from = total.then(from.until(leaves)), enters
		}
	}
	return total.then(from.until(r.at(clip, s.wrap(now.phase))))
}
