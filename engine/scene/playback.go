package scene

import (
	"math"
	"strconv"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32/opt"
)

// Playback is a clip and how far it has got.
type Playback struct {
	// Clip is the clip's name in the model or, if none has that name, its index,
	// such as "0". Empty means the pose at rest.
	Clip string
	// Time is in seconds into the clip. Played backwards from 0, a clip starts at its end.
	// One that does so Once finishes at negative zero, so writing 0 always starts again.
	Time  float32
	Speed opt.Value[float32] // unset means 1; 0 holds still, and less plays backwards
	Once  bool               // stop at the end, instead of looping
}

// Finished reports whether a clip of the model that plays Once has reached its end.
// So has one that the model lacks, so that a script does not wait for it for ever.
func (p *Playback) Finished(model *asset.Model) bool {
	if clip := p.find(model); clip != nil {
		return p.playhead(clip).finished()
	}
	return p.Once && p.Clip != "" && model != nil
}

func (p *Playback) find(model *asset.Model) *asset.Animation {
	if p.Clip == "" || model == nil {
		return nil
	}
	if clip := model.Animation(p.Clip); clip != nil {
		return clip
	}
	if p.Clip[0] > '9' { // Atoi would allocate an error
		return nil
	}
	if i, err := strconv.Atoi(p.Clip); err == nil && i >= 0 && i < len(model.Animations) {
		return model.Animations[i]
	}
	return nil
}

// advance returns false if the model lacks the clip.
func (p *Playback) advance(model *asset.Model, dt float32) bool {
	clip := p.find(model)
	if clip == nil {
		return p.Clip == ""
	}
	p.Time = p.playhead(clip).after(dt)
	return true
}

func (p *Playback) playhead(clip *asset.Animation) playhead {
	return playhead{p.Time, p.Speed.Or(1), clip.Duration, p.Once}
}

// playhead keeps time in a model's clip or a sprite's.
type playhead struct {
	time, speed, duration float32
	once                  bool
}

// rewound is the time of a clip that has played backwards to its start. It equals 0,
// but its sign tells it from that of a clip which has yet to begin.
var rewound = float32(math.Copysign(0, -1))

// sameTime tells rewound from 0.
func sameTime(a, b float32) bool { return math.Float32bits(a) == math.Float32bits(b) }

// now returns the time that is shown.
func (p playhead) now() float32 {
	if p.once && p.speed < 0 && sameTime(p.time, 0) {
		return p.duration
	}
	return p.time
}

// after moves the time on, wrapping it round or stopping it at either end.
func (p playhead) after(dt float32) float32 {
	t, length := float64(p.now())+float64(float64(dt)*float64(p.speed)), float64(p.duration)
	if !p.once && length > 0 {
		t -= float64(length * math.Floor(t/length))
	}
	switch t = min(t, length); {
	case t > 0:
		return float32(t)
	case p.once && (p.speed < 0 || sameTime(p.time, rewound)):
		return rewound
	}
	return 0
}

func (p playhead) finished() bool {
	if p.speed < 0 {
		return p.once && p.now() <= 0
	}
	return p.once && p.time >= p.duration
}
