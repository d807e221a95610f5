package anim

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Bounds holds a model in every pose of some set, however its bones are then turned. With it a character
// can be culled before it is posed.
type Bounds struct {
	Radius  float32 // no vertex is farther from the model's origin
	Stretch float32 // no bone's space is enlarged by more; it is at least 1
}

// Bounds covers every blend of the clips of the skeleton's model and of the others, with any morph weights from -1 to 1.
// If a graph is given, it covers that graph's additive layers and root motion too. It reads every key and vertex.
func (s *Skeleton) Bounds(g *Graph, others ...*asset.Model) Bounds {
	ranges, added, root := s.ranges(others), 0, -1
	if g != nil {
		for i := range g.Layers {
			if g.Layers[i].Additive {
				added++
			}
		}
		if g.Root.Bone != "" {
			root, _ = s.Bone(g.Root.Bone)
		}
	}
	bones := make([]Bounds, s.Len())
	for i := range bones {
		if bones[i] = ranges[i].bounds(added); i == root { // whose pose mixes two places
			bones[i].Radius += ranges[i].position.Size().Length()
		}
	}
	for _, link := range s.links {
		bones[link.Right] = bones[link.Left].carry(bones[link.Right])
	}
	all, sizes := Bounds{Stretch: 1}, map[*asset.Mesh]meshSize{}
	for i := range s.model.Nodes {
		node, weight := &s.model.Nodes[i], float32(ranges[i].weight*float32(1+2*added))
		all.Stretch = max(all.Stretch, bones[i].Stretch)
		for p, instance := range node.Parts() {
			size, known := sizes[p.Mesh]
			if !known {
				size = sizeOf(p.Mesh)
				sizes[p.Mesh] = size
			}
			if morph := float32(weight * size.morph); node.Skinned(p.Mesh) {
				all.Radius = max(all.Radius, skinnedRadius(p.Mesh, node.Skin, bones, morph))
			} else {
				all.Radius = max(all.Radius, bones[i].carry(instanceBounds(instance).carry(Bounds{Radius: size.radius + morph})).Radius)
			}
		}
	}
	all.Radius *= 1.001 // for rounding
	return all
}

// carry takes bounds from the space of a bone to the model's.
func (r Bounds) carry(local Bounds) Bounds {
	return Bounds{r.Radius + float32(r.Stretch*local.Radius), r.Stretch * local.Stretch}
}

// instanceBounds takes a matrix from [asset.Node.Parts], which has no shear.
func instanceBounds(m *math32.Matrix4) Bounds {
	if m == nil {
		return Bounds{Stretch: 1}
	}
	return Bounds{m.Translation().Length(), max(m.Column(0).XYZ().Length(), m.Column(1).XYZ().Length(), m.Column(2).XYZ().Length())}
}

// boneRange holds every value that a bone is given.
type boneRange struct {
	position, scale math32.Box3
	weight          float32 // the greatest size of any
}

func (s *Skeleton) ranges(others []*asset.Model) []boneRange {
	ranges := make([]boneRange, s.Len())
	for i := range ranges {
		rest := s.rest.Local(i)
		ranges[i] = boneRange{math32.Box3{Min: rest.Position, Max: rest.Position}, math32.Box3{Min: rest.Scale, Max: rest.Scale}, 1}
		for _, w := range s.rest.Weights(i) {
			ranges[i].weight = max(ranges[i].weight, math32.Abs(w))
		}
	}
	for _, source := range append([]*asset.Model{s.model}, others...) {
		for i := 0; source != nil && i < len(source.Animations); i++ {
			tracks, _ := s.tracksOf(source, source.Animations[i]) // one that is refused is never played
			for t := range tracks {
				ranges[tracks[t].bone].include(&tracks[t], len(s.rest.Weights(tracks[t].bone)))
			}
		}
	}
	return ranges
}

func (r *boneRange) include(t *track, weights int) {
	vector := func(key int, part float32) math32.Vector3 {
		return math32.Vec3(controlPoint(t.Channel, 3, key, 0, part), controlPoint(t.Channel, 3, key, 1, part), controlPoint(t.Channel, 3, key, 2, part))
	}
	for key, time := range t.Times {
		for _, part := range [...]float32{0, (t.Times[max(key-1, 0)] - time) / 3, (t.Times[min(key+1, len(t.Times)-1)] - time) / 3} {
			switch {
			case t.Property == asset.PropertyWeights:
				for i := range weights {
					r.weight = max(r.weight, math32.Abs(controlPoint(t.Channel, weights, key, i, part)))
				}
			case t.Property == asset.PropertyScale:
				r.scale = r.scale.Include(vector(key, part))
			case t.Property == asset.PropertyRotation:
				return
			case t.size != 0:
				r.position = r.position.Include(t.to.AddScaled(vector(key, part).Sub(t.from), t.size))
			default:
				r.position = r.position.Include(vector(key, part))
			}
		}
	}
}

// controlPoint returns one of a key's n numbers, so many seconds along its slope. A third of the way
// to the next key that is a Bézier control point, and a spline stays between those.
func controlPoint(c *asset.Channel, n, key, i int, seconds float32) float32 {
	if c.Interpolation != asset.InterpolationCubic {
		return c.Values[key*n+i]
	}
	slope := c.Values[3*key*n+i]
	if seconds > 0 {
		slope = c.Values[(3*key+2)*n+i]
	}
	return c.Values[(3*key+1)*n+i] + float32(slope*seconds)
}

// bounds are those of the bone in its parent's space, after so many additive layers.
func (r *boneRange) bounds(added int) Bounds {
	farthest := func(b math32.Box3) math32.Vector3 { return b.Min.Abs().Max(b.Max.Abs()) }
	scale, least := farthest(r.scale), r.scale.Min.Max(r.scale.Max.Neg()).Max(math32.Vec3(1e-10, 1e-10, 1e-10))
	for range added {
		scale = scale.Mul(farthest(r.scale).Div(least))
	}
	return Bounds{farthest(r.position).Length() + float32(float32(added)*r.position.Size().Length()), scale.MaxComponent()}
}

// meshSize is how far a vertex can be from the origin, and how far all targets at full weight can move one.
type meshSize struct{ radius, morph float32 }

func sizeOf(mesh *asset.Mesh) (size meshSize) {
	for v, p := range mesh.Positions {
		var morph float32
		for _, t := range mesh.Targets {
			if v < len(t.Positions) {
				morph += t.Positions[v].Length()
			}
		}
		size = meshSize{max(size.radius, p.Length()), max(size.morph, morph)}
	}
	return size
}

// skinnedRadius relies on each vertex being an average of the places that its joints give it.
func skinnedRadius(mesh *asset.Mesh, skin *asset.Skin, bones []Bounds, morph float32) (radius float32) {
	for v := range min(len(mesh.Positions), len(mesh.Joints), len(mesh.Weights)) {
		w := mesh.Weights[v]
		for i, weight := range [...]float32{w.X, w.Y, w.Z, w.W} {
			joint := int(mesh.Joints[v][i])
			if weight == 0 || joint >= min(len(skin.Joints), len(skin.InverseBind)) || uint(skin.Joints[joint]) >= uint(len(bones)) {
				continue
			}
			bind := &skin.InverseBind[joint]
			local := bind.MulPoint(mesh.Positions[v]).Length()
			if morph > 0 {
				local += float32(morph * (bind.Column(0).XYZ().Abs().Add(bind.Column(1).XYZ().Abs()).Add(bind.Column(2).XYZ().Abs())).Length())
			}
			radius = max(radius, bones[skin.Joints[joint]].carry(Bounds{Radius: local}).Radius)
		}
	}
	return radius
}
