package anim

import (
	"fmt"
	"strconv"

	"github.com/ingot3d/ingot/anim/internal/wide"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/suggest"
)

// MaxBones is the most nodes that a skeleton's model may have.
const MaxBones = 1 << 20

// Skeleton is the hierarchy of a model. Every node is a bone, skinned or not, and has the node's index for
// its number. A skeleton never changes, so goroutines can share it. Nor may its model change.
type Skeleton struct {
	model   *asset.Model
	byName  map[string]int
	parents []int32
	links   []wide.Product // each bone that has a parent, breadth first
	all     []wide.Shares
	morphs  []morph
	rest    Pose
}

// morph is where a bone's morph weights lie in a pose.
type morph struct{ bone, from, to int }

// NewSkeleton returns the skeleton of a model, which may be one that the program built from nodes alone.
func NewSkeleton(model *asset.Model) (*Skeleton, error) {
	if model == nil {
		return nil, errNoModel
	}
	if len(model.Nodes) > MaxBones {
		return nil, fmt.Errorf("anim: the model has %d nodes, and a skeleton at most %d", len(model.Nodes), MaxBones)
	}
	s := &Skeleton{model: model, byName: namesOf(model)}
	if err := s.link(); err != nil {
		return nil, fmt.Errorf("anim: %w", err)
	}
	blocks := (len(model.Nodes) + wide.Width - 1) / wide.Width
	s.all, s.rest = make([]wide.Shares, blocks), Pose{skeleton: s, blocks: make([]wide.Block, blocks)}
	for bone := range blocks * wide.Width {
		block, lane := &s.rest.blocks[bone/wide.Width], bone%wide.Width
		if put(block, lane, Transform{}.filled()); bone >= len(model.Nodes) {
			continue
		}
		node := &model.Nodes[bone]
		if !node.Position.IsFinite() || !node.Rotation.IsFinite() || !node.Scale.IsFinite() {
			return nil, fmt.Errorf("anim: bone %s has a transform that is not finite", s.label(bone))
		}
		put(block, lane, restOf(node))
		block.Slot[lane], s.all[bone/wide.Width].Of[lane] = int32(bone+1), 1
		if from := len(s.rest.weights); len(node.Weights) > 0 {
			s.rest.weights = append(s.rest.weights, node.Weights...)
			s.morphs = append(s.morphs, morph{bone, from, len(s.rest.weights)})
		}
	}
	return s, nil
}

func restOf(node *asset.Node) Transform {
	return cleaned(Transform{node.Position, node.Rotation, node.Scale}.filled())
}

// namesOf finds the first node of each name.
func namesOf(model *asset.Model) map[string]int {
	names := make(map[string]int, len(model.Nodes))
	for i := len(model.Nodes) - 1; i >= 0; i-- {
		if name := model.Nodes[i].Name; name != "" {
			names[name] = i
		}
	}
	return names
}

func (s *Skeleton) link() error {
	nodes := s.model.Nodes
	s.parents = make([]int32, len(nodes))
	for i := range s.parents {
		s.parents[i] = -1
	}
	for i := range nodes {
		for _, child := range nodes[i].Children {
			if child < 0 || child >= len(nodes) {
				return fmt.Errorf("bone %s has the child %d, of %d nodes", s.label(i), child, len(nodes))
			}
			if s.parents[child] >= 0 {
				return fmt.Errorf("bone %s has two parents", s.label(child))
			}
			s.parents[child] = int32(i)
		}
	}
	var order []int
	reached := make([]bool, len(nodes))
	for i, parent := range s.parents {
		if parent < 0 {
			order = append(order, i)
		}
	}
	for n := 0; n < len(order); n++ {
		reached[order[n]] = true
		for _, child := range nodes[order[n]].Children {
			order, s.links = append(order, child), append(s.links, wide.Product{Left: int32(order[n]), Right: int32(child)})
		}
	}
	for i, ok := range reached {
		if !ok {
			return fmt.Errorf("bone %s is in or beneath a cycle of parents", s.label(i))
		}
	}
	return nil
}

func (s *Skeleton) label(bone int) string {
	if name := s.Name(bone); name != "" {
		return strconv.Quote(name)
	}
	return strconv.Itoa(bone)
}

// Len returns the number of bones.
func (s *Skeleton) Len() int { return len(s.parents) }

// Name returns a bone's name, which may be empty.
func (s *Skeleton) Name(bone int) string { return s.model.Nodes[bone].Name }

// Parent returns a bone's parent, or -1 for a root.
func (s *Skeleton) Parent(bone int) int { return int(s.parents[bone]) }

// Bone returns the first bone with a name or, if none has it, the one that it numbers, as "3" does.
func (s *Skeleton) Bone(name string) (int, error) {
	if bone, ok := s.byName[name]; ok {
		return bone, nil
	}
	if bone, ok := index(name, s.Len()); ok {
		return bone, nil
	}
	return -1, unknown("bone", name, s.names())
}

func (s *Skeleton) names() (names []string) {
	for i := range s.Len() {
		if s.Name(i) != "" {
			names = append(names, s.Name(i))
		}
	}
	return names
}

// Beneath reports whether a bone is a descendant of another.
func (s *Skeleton) Beneath(bone, ancestor int) bool {
	for bone >= 0 {
		if bone = s.Parent(bone); bone == ancestor {
			return ancestor >= 0
		}
	}
	return false
}

// index reads the number of one of n things.
func index(name string, n int) (int, bool) {
	i, err := strconv.Atoi(name)
	return i, err == nil && i >= 0 && i < n
}

func unknown(kind, name string, known []string) error {
	return fmt.Errorf("no %s %.80q; %s", kind, name, suggest.Advice(name, known))
}
