package scene

import (
	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
)

// Rig is a model, made ready to be posed. A reload gives the model another, so ask [Scene.Rig] each time.
type Rig struct {
	Model    *asset.Model
	Skeleton *anim.Skeleton // whose bones are the model's nodes

	version uint64
	bounds  anim.Bounds                     // zero until they are asked for
	clips   map[*asset.Animation]*anim.Clip // nil for one that was refused
	unknown map[string]error
	poses   []*anim.Pose // by depth of posing
	spare   *anim.Pose
	warn    func(error)
}

// rigs holds those of the models that a scene has posed.
type rigs struct {
	of      map[library.Model]*Rig // nil for one that was refused
	freed   uint64
	last    library.Model // that was found, as neighbours often share one
	lastRig *Rig
}

// Rig returns that of a model, or nil if the model is zero or released, or has nodes that make no skeleton.
func (s *Scene) Rig(h library.Model) *Rig {
	if s.rigs.freed != s.assets.Freed()+s.assets.Reloaded() {
		s.rigs.freed, s.rigs.last, s.rigs.lastRig = s.assets.Freed()+s.assets.Reloaded(), 0, nil
		for kept, r := range s.rigs.of {
			if r == nil || s.assets.Model(kept) != r.Model || s.assets.Version(kept) != r.version {
				delete(s.rigs.of, kept)
			}
		}
	}
	if h == s.rigs.last {
		return s.rigs.lastRig
	}
	r, known := s.rigs.of[h]
	if known {
		s.rigs.last, s.rigs.lastRig = h, r
		return r
	}
	model := s.assets.Model(h)
	if model == nil {
		return nil
	}
	if skeleton, err := anim.NewSkeleton(model); err != nil {
		s.Tools().AddWarning(err)
	} else {
		r = &Rig{
			Model: model, Skeleton: skeleton, version: s.assets.Version(h), spare: skeleton.NewPose(),
			clips: map[*asset.Animation]*anim.Clip{}, unknown: map[string]error{}, warn: s.Tools().AddWarning,
		}
	}
	s.rigs.of[h] = r
	return r
}

// Node is [anim.Skeleton.Bone]. Asking again for a name that the model lacks costs no more than for one that it has.
func (r *Rig) Node(name string) (int, error) {
	if err := r.unknown[name]; err != nil {
		return -1, err
	}
	node, err := r.Skeleton.Bone(name)
	if err != nil && len(r.unknown) < 1024 {
		r.unknown[name] = err
	}
	return node, err
}

// Bounds holds the model in every blend of its own clips.
func (r *Rig) Bounds() anim.Bounds {
	if r.bounds == (anim.Bounds{}) {
		r.bounds = r.Skeleton.Bounds(nil)
	}
	return r.bounds
}

// sample sets a pose to a playback's, or to rest if the model lacks its clip.
func (r *Rig) sample(p *Playback, pose *anim.Pose) {
	source := p.find(r.Model)
	clip, known := r.clips[source]
	if !known && source != nil {
		var err error
		if clip, err = r.Skeleton.NewClip(p.Clip); err != nil {
			r.warn(err)
		}
		r.clips[source] = clip
	}
	if clip == nil {
		pose.Reset()
	} else {
		pose.Sample(clip, p.playhead(source).now())
	}
}
