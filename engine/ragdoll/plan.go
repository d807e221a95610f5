package ragdoll

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// plan is a ragdoll in its model's units. It follows from the model and the choice of bones, and so is no part of the state.
type plan struct {
	bones      []Bone
	onlyListed bool

	limbs []plannedLimb  // parents first
	sole  math32.Vector3 // the lowest point of the skin at rest
}

type plannedLimb struct {
	name         string
	node, parent int // the second among the limbs, or -1
	atRest       capsule
	frame        math32.Matrix4 // from the limb's space to its bone's
	along        math32.Vector3 // the bone's direction, in the limb's space
	limits       limits
}

// plans holds those that a scene has needed.
type plans struct {
	byRig   map[*scene.Rig][]*plan
	changes uint64 // the library's, as of which they are current
}

// maxPlans is for each model. An editor makes one for each letter that is typed.
const maxPlans = 32

func (all *plans) of(s *scene.Scene, rig *scene.Rig, r *Ragdoll) *plan {
	if changes := s.Assets().Freed() + s.Assets().Reloaded(); changes != all.changes || all.byRig == nil {
		all.byRig, all.changes = map[*scene.Rig][]*plan{}, changes
	}
	known := all.byRig[rig]
	for _, p := range known {
		if p.onlyListed == r.OnlyListed && slices.EqualFunc(p.bones, r.Bones, func(a, b Bone) bool { return a.Name == b.Name && a.Skip == b.Skip }) {
			return p
		}
	}
	p := &plan{bones: slices.Clone(r.Bones), onlyListed: r.OnlyListed}
	rest := rig.Skeleton.NewPose().Matrices()
	patches := survey(rig.Model, rest)
	p.fit(rig, p.choose(rig, patches, rest), patches, rest)
	p.limit(rig)
	all.byRig[rig] = append(known[max(len(known)+1-maxPlans, 0):], p)
	return p
}

// parentsFirst lists the nodes that are beneath one, after it, or with -1 all of them.
func parentsFirst(rig *scene.Rig, top int) (nodes []int) {
	for n := range rig.Skeleton.Len() {
		if n == top || top < 0 && rig.Skeleton.Parent(n) < 0 {
			nodes = append(nodes, n)
		}
	}
	for i := 0; i < len(nodes); i++ {
		nodes = append(nodes, rig.Model.Nodes[nodes[i]].Children...)
	}
	return nodes
}

// leastShare is how much of the skin makes a limb. A bone with less, such as a finger, adds it to its parent's.
// One that leads to a limb, such as a thin shin, needs only a trace of skin if it is leastLength of the model's size.
const leastShare, trace, leastLength = 0.0125, 0.001, 0.045

// choose says which nodes are limbs.
func (p *plan) choose(rig *scene.Rig, patches []patch, rest []math32.Matrix4) (chosen []bool) {
	n := rig.Skeleton.Len()
	chosen = make([]bool, n)
	skipped, areas, branches := make([]bool, n), make([]float32, n), make([]int, n)
	for _, b := range p.bones {
		if node, err := rig.Node(b.Name); err == nil {
			chosen[node], skipped[node] = !b.Skip, b.Skip
		}
	}
	var whole float32
	var low, high math32.Vector3
	for _, patch := range patches {
		areas[patch.bone] += patch.area
		whole += patch.area
		low, high = low.Min(patch.point.Sub(patches[0].point)), high.Max(patch.point.Sub(patches[0].point))
	}
	long := make([]bool, n)
	order := parentsFirst(rig, -1)
	for _, node := range slices.Backward(order) {
		worthy := areas[node] > leastShare*whole || long[node] && areas[node] > trace*whole
		chosen[node] = chosen[node] || worthy && !p.onlyListed && !skipped[node]
		parent := rig.Skeleton.Parent(node)
		if parent >= 0 && !chosen[node] {
			areas[parent] += areas[node]
		}
		if parent >= 0 && (chosen[node] || branches[node] > 0) {
			branches[parent]++
			long[parent] = long[parent] || rest[node].Translation().Distance(rest[parent].Translation()) > leastLength*high.Sub(low).MaxComponent()
		}
	}
	// The limbs must make one tree, so its root is the highest that is one or that joins several.
	if root := slices.IndexFunc(order, func(node int) bool { return chosen[node] || branches[node] > 1 }); root >= 0 {
		chosen[order[root]] = true
		for node := range chosen {
			chosen[node] = chosen[node] && (node == order[root] || rig.Skeleton.Beneath(node, order[root]))
		}
	}
	return chosen
}

func (p *plan) fit(rig *scene.Rig, chosen []bool, patches []patch, rest []math32.Matrix4) {
	limbOf := make([]int, len(chosen))
	for _, node := range parentsFirst(rig, -1) {
		limbOf[node] = -1
		if parent := rig.Skeleton.Parent(node); parent >= 0 {
			limbOf[node] = limbOf[parent]
		}
		if chosen[node] {
			p.limbs = append(p.limbs, plannedLimb{name: nameOf(rig, node), node: node, parent: limbOf[node]})
			limbOf[node] = len(p.limbs) - 1
		}
	}
	owned := make([][]patch, len(p.limbs))
	for i, patch := range patches {
		if limb := limbOf[patch.bone]; limb >= 0 {
			owned[limb] = append(owned[limb], patch)
		}
		if i == 0 || patch.point.Y < p.sole.Y {
			p.sole = patch.point
		}
	}
	for i := range p.limbs {
		l := &p.limbs[i]
		joint := rest[l.node].Translation()
		if len(owned[i]) > 0 {
			l.atRest = fitCapsule(owned[i], joint)
			l.atRest.Position.Y += max(p.sole.Y-l.atRest.bottom(), 0) // or a flat foot would start in the ground
		} else {
			l.atRest = bareCapsule(rig, l.node, rest)
		}
		l.frame = inverse(rest[l.node]).Mul(l.atRest.Matrix())
		l.along = cmp.Or(l.atRest.Rotation.Conjugate().Rotate(l.atRest.Position.Sub(joint)).Normalize(), up)
	}
}

func nameOf(rig *scene.Rig, node int) string {
	name := rig.Skeleton.Name(node)
	if found, err := rig.Node(name); err != nil || found != node {
		return strconv.Itoa(node)
	}
	return name
}

// bareCapsule is for a bone with no skin. It reaches to the first child, or else is a ball in proportion to the bone above.
func bareCapsule(rig *scene.Rig, node int, rest []math32.Matrix4) capsule {
	from := rest[node].Translation()
	to, length := from, float32(0)
	if children := rig.Model.Nodes[node].Children; len(children) > 0 {
		to = rest[children[0]].Translation()
	}
	if parent := rig.Skeleton.Parent(node); parent >= 0 {
		length = from.Distance(rest[parent].Translation())
	}
	radius := float32(cmp.Or(from.Distance(to), length, 0.2) / 4)
	return capsule{
		scene.Transform{Position: from.Lerp(to, 0.5), Rotation: math32.QuatBetween(up, cmp.Or(to.Sub(from).Normalize(), up))},
		radius, max(from.Distance(to), 2*radius),
	}
}

// The clips that limits are taken from, and the poses of each.
const maxClips, posesOfClip = 128, 12

// limit lets each joint do what the model's clips have it do.
func (p *plan) limit(rig *scene.Rig) {
	seen, turns := make([][]math32.Quaternion, len(p.limbs)), make([]math32.Quaternion, len(p.limbs))
	note := func(pose *anim.Pose) {
		matrices := pose.Matrices()
		for i := range p.limbs {
			l := &p.limbs[i]
			if turns[i] = rigid(matrices[l.node].Mul(l.frame)).Rotation; l.parent >= 0 {
				seen[i] = append(seen[i], turns[l.parent].Conjugate().Mul(turns[i]))
			}
		}
	}
	pose := rig.Skeleton.NewPose()
	note(pose)
	for i, source := range rig.Model.Animations[:min(len(rig.Model.Animations), maxClips)] {
		clip, err := rig.Skeleton.NewClip(cmp.Or(source.Name, strconv.Itoa(i)))
		for n := 0; n < posesOfClip && err == nil; n++ { // a bad clip is warned of when it is played
			pose.Sample(clip, clip.Duration()*float32(n)/posesOfClip)
			note(pose)
		}
	}
	for i := 1; i < len(p.limbs); i++ {
		p.limbs[i].limits = fitLimits(seen[i], p.limbs[i].along)
	}
}
