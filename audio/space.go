package audio

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const (
	speedOfSound = 343
	farthest     = 1e12 // bounds every length and speed, so that no square overflows
)

// Source is where a voice is. Lengths are in metres, or any other unit used throughout.
type Source struct {
	Position math32.Vector3
	Velocity math32.Vector3 // a second; only for the Doppler effect
	// Within MinDistance the voice is at full volume, and moves to the middle. 0 means 1.
	MinDistance float32
	// The voice fades over the last quarter of the way from MinDistance to MaxDistance,
	// and is silent and virtual beyond. 0 means no limit.
	MaxDistance float32
	// At distance d the volume is MinDistance / (MinDistance + Rolloff * (d - MinDistance)).
	// Unset means 1, which halves it as the distance doubles.
	Rolloff opt.Value[float32]
}

// Listener is where sources are heard from. The zero value is at the origin, facing -Z with +X to its right.
type Listener struct {
	Position     math32.Vector3
	Rotation     math32.Quaternion
	Velocity     math32.Vector3 // a second; only for the Doppler effect
	SpeedOfSound float32        // the higher, the weaker the Doppler effect; 0 means 343
}

// SetSource moves a voice that was started with a [PlayOptions.Source]. It reports false for any other.
func (m *Mixer) SetSource(v Voice, source Source) (placed bool) {
	m.editVoice(v, func(s *voiceState) { placed, s.source = s.placed, source.tamed(s.source) })
	return placed
}

// SetListener moves the listener.
func (m *Mixer) SetListener(l Listener) {
	m.mutex.Lock()
	defer m.publish()
	old := m.shared.listener.Edit(0)
	if !l.Rotation.IsFinite() {
		l.Rotation = old.Rotation
	}
	*old = Listener{
		Position: clampVector(l.Position, old.Position), Velocity: clampVector(l.Velocity, old.Velocity),
		Rotation: l.Rotation, SpeedOfSound: clamp(l.SpeedOfSound, 0, farthest, old.SpeedOfSound),
	}
}

// Listener returns the listener as it was last set.
func (m *Mixer) Listener() Listener {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.shared.listener.Rows[0]
}

func (s Source) tamed(old Source) Source {
	return Source{
		Position: clampVector(s.Position, old.Position), Velocity: clampVector(s.Velocity, old.Velocity),
		MinDistance: clamp(s.MinDistance, 0, farthest, old.MinDistance),
		MaxDistance: clamp(s.MaxDistance, 0, farthest, old.MaxDistance),
		Rolloff:     opt.Float(clamp(s.Rolloff.Or(1), 0, farthest, old.Rolloff.Or(1))),
	}
}

func clampVector(v, otherwise math32.Vector3) math32.Vector3 {
	return math32.Vec3(
		clamp(v.X, -farthest, farthest, otherwise.X),
		clamp(v.Y, -farthest, farthest, otherwise.Y),
		clamp(v.Z, -farthest, farthest, otherwise.Z))
}

// hear returns a source's gain at each ear, and the factor on its pitch.
func (l *Listener) hear(s *Source) (left, right, doppler float32) {
	offset := s.Position.Sub(l.Position)
	distance, near := offset.Length(), cmp.Or(s.MinDistance, 1)
	if gain := s.gainAt(distance); gain > 0 {
		side := l.Rotation.Normalize().Rotate(math32.Vec3(1, 0, 0))
		left, right = constantPower(clampPan(offset.Dot(side)/max(distance, near), 0))
		left, right = gain*left, gain*right
	}

	// Speeds are held to half that of sound, short of where the pitch has no bound.
	c := cmp.Or(l.SpeedOfSound, speedOfSound)
	approach := clamp(l.Velocity.Dot(offset)/distance/c, -0.5, 0.5, 0)
	retreat := clamp(s.Velocity.Dot(offset)/distance/c, -0.5, 0.5, 0)
	return left, right, (1 + approach) / (1 + retreat)
}

func (s *Source) gainAt(distance float32) float32 {
	near := cmp.Or(s.MinDistance, 1)
	gain := near / (near + s.Rolloff.Or(1)*max(distance-near, 0))
	if far := s.MaxDistance; far > 0 {
		gain *= clamp(4*(far-distance)/max(far-near, 0), 0, 1, 0)
	}
	return gain
}

// constantPower shares a signal between two ears by the sine law.
func constantPower(pan float32) (left, right float32) {
	return float32(math.Sin(float64(1-pan) * math.Pi / 4)), float32(math.Sin(float64(1+pan) * math.Pi / 4))
}

// balance leaves the near side as it is, and turns the far side down by the same law.
func balance(pan float32) (left, right float32) {
	left, right = constantPower(pan)
	switch {
	case pan < 0:
		return 1, right * math.Sqrt2
	case pan > 0:
		return left * math.Sqrt2, 1
	}
	return 1, 1
}
