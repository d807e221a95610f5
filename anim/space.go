package anim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/math32"
)

// motion is a blend space, a clip or nothing. The one that it is not is -1.
type motion struct{ space, clip int }

type space struct {
	x, y    int // parameters; y may be -1
	points  []math32.Vector2
	motions []motion
}

func (m *machine) motionOf(name string) motion {
	if space, ok := m.spaceNames.number[name]; ok {
		return motion{space, -1}
	}
	if name == "" {
		return motion{-1, -1}
	}
	return motion{-1, m.clipNames.intern(name)}
}

func (m *machine) addSpaces(spaces []BlendSpace) error {
	for _, s := range spaces {
		if s.Name == "" {
			return errors.New("a blend space has no name")
		}
		if err := m.spaceNames.add("blend space", s.Name); err != nil {
			return err
		}
	}
	for _, s := range spaces {
		if err := m.addSpace(s); err != nil {
			return fmt.Errorf("blend space %.80q: %w", s.Name, err)
		}
	}
	return m.checkCycles()
}

func (m *machine) addSpace(given BlendSpace) error {
	x, errX := m.parameterNames.find("parameter", given.X)
	y, errY := m.parameterNames.optional("parameter", given.Y)
	if err := cmp.Or(errX, errY, atMost("points", len(given.Points), MaxPoints)); err != nil {
		return err
	}
	if len(given.Points) == 0 {
		return errors.New("it has no points")
	}
	s := space{x: x, y: y}
	for _, p := range given.Points {
		switch err := cmp.Or(within("At.X", p.At.X, -huge, huge), within("At.Y", p.At.Y, -huge, huge)); {
		case err != nil:
			return err
		case p.Play == "":
			return fmt.Errorf("the point at %v has nothing to Play", p.At)
		case y < 0 && p.At.Y != 0:
			return fmt.Errorf("%.80q is at %v, but there is no parameter for Y", p.Play, p.At)
		case slices.ContainsFunc(s.points, func(o math32.Vector2) bool { return o.Sub(p.At).LengthSq() < 1e-12 }):
			return fmt.Errorf("it has two points at %v", p.At)
		}
		s.points, s.motions = append(s.points, p.At), append(s.motions, m.motionOf(p.Play))
	}
	m.spaces = append(m.spaces, s)
	return nil
}

func (m *machine) checkCycles() error {
	done := make([]bool, len(m.spaces))
	var path []string
	var visit func(int) error
	visit = func(i int) error {
		if i < 0 || done[i] {
			return nil
		}
		name := m.spaceNames.list[i]
		if at := slices.Index(path, name); at >= 0 {
			return fmt.Errorf("blend spaces play each other in a cycle: %.400s; if one is named after a clip, rename it", strings.Join(append(path[at:], name), " -> "))
		}
		path = append(path, name)
		for _, next := range m.spaces[i].motions {
			if err := visit(next.space); err != nil {
				return err
			}
		}
		path, done[i] = path[:len(path)-1], true
		return nil
	}
	for i := range m.spaces {
		if err := visit(i); err != nil {
			return err
		}
	}
	return nil
}

// reach lists the spaces that a motion leads to, each before those that it plays, and the clips.
func (m *machine) reach(from motion) (spaces, clips []int) {
	seen := map[motion]bool{}
	var visit func(motion)
	visit = func(at motion) {
		if seen[at] {
			return
		}
		if seen[at] = true; at.clip >= 0 {
			clips = append(clips, at.clip)
		} else if at.space >= 0 {
			for _, next := range m.spaces[at.space].motions {
				visit(next)
			}
			spaces = append(spaces, at.space)
		}
	}
	visit(from)
	slices.Reverse(spaces)
	return spaces, clips
}

// weigh appends the weight of each point, by Johansen's gradient band interpolation. It is
// linear between neighbours on a line, and suits any scatter in a plane.
func (s *space) weigh(weights []float32, at math32.Vector2) []float32 {
	var sum float32
	for i, point := range s.points {
		weight, offset := float32(1), at.Sub(point)
		for j := 0; j < len(s.points) && weight > 0; j++ {
			if band := s.points[j].Sub(point); j != i {
				weight = min(weight, 1-offset.Dot(band)/band.LengthSq())
			}
		}
		weights, sum = append(weights, max(weight, 0)), sum+max(weight, 0)
	}
	for i := range weights {
		weights[i] /= sum // the nearest point has at least a half
	}
	return weights
}

// part is a clip's share of a state.
type part struct {
	clip  int
	share float32
}

// partsOf returns the clips that a state plays at the values that the player holds. The next call reuses the slice.
func (p *Player) partsOf(s *state) []part {
	p.parts = p.parts[:0]
	if s.motion.space < 0 {
		if s.motion.clip >= 0 {
			p.parts = append(p.parts, part{s.motion.clip, 1})
		}
		return p.parts
	}
	p.spaceShares[s.motion.space] = 1
	for _, i := range s.spaces {
		space, share := &p.spaces[i], p.spaceShares[i]
		if p.spaceShares[i] = 0; share == 0 {
			continue
		}
		var weights [MaxPoints]float32
		for point, weight := range space.weigh(weights[:0], math32.Vec2(p.value(space.x, 0), p.value(space.y, 0))) {
			if to := space.motions[point]; to.clip >= 0 {
				p.clipShares[to.clip] += float32(share * weight)
			} else {
				p.spaceShares[to.space] += float32(share * weight)
			}
		}
	}
	for _, clip := range s.clips {
		if p.clipShares[clip] > 0 {
			p.parts, p.clipShares[clip] = append(p.parts, part{clip, p.clipShares[clip]}), 0
		}
	}
	return p.parts
}
