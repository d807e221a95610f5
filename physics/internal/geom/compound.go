package geom

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Part is a convex shape within a compound.
type Part struct {
	Shape  *Shape
	Pose   Pose    // of its centre
	Volume float32 // as far as it counts towards the mass
}

// FewParts has the boxes around the parts of a compound, in the order in which its tree gives them.
type FewParts struct {
	Boxes wide.Extents
	Used  wide.Floats // 1 in the lanes that have a part
	IDs   wide.Ints
}

func newFewParts(parts []Part, order []int32) *FewParts {
	few := &FewParts{}
	for lane, id := range order {
		frame := parts[id].Pose.Frame()
		box := parts[id].Shape.Bounds(&frame)
		few.IDs[lane], few.Used[lane] = id, 1
		few.Boxes.Middle.Put(lane, box.Center())
		few.Boxes.Half.Put(lane, box.Size().Scale(0.5))
	}
	return few
}

// Centroid returns the centre of mass of parts of equal density.
func Centroid(parts []Part) math32.Vector3 {
	var volume float32
	var moment vec
	for _, part := range parts {
		volume += part.Volume
		moment = moment.AddScaled(part.Pose.Position, part.Volume)
	}
	return moment.Scale(1 / volume)
}

// NewCompound returns the union of parts, whose mass is centred on center. It keeps parts.
func NewCompound(parts []Part, center vec) Shape {
	s := Shape{Kind: Compound, Center: center, Parts: parts, Thickness: math32.MaxFloat32}
	for _, part := range parts {
		s.Volume += part.Volume
	}
	bounds, items := math32.EmptyBox3(), make([]bvh.Item, len(parts))
	for i := range parts {
		shape, pose := parts[i].Shape, &parts[i].Pose
		pose.Position = pose.Position.Sub(center)
		frame := pose.Frame()
		items[i] = bvh.Item{Box: shape.Bounds(&frame), ID: int32(i)}
		bounds = bounds.Union(items[i].Box)
		s.Reach = math32.Max(s.Reach, pose.Position.Length()+shape.Reach+shape.Radius)
		s.Thickness = math32.Min(s.Thickness, shape.Thickness)

		turn := pose.Rotation.Matrix3()
		inertia := turn.Mul(shape.Inertia).Mul(turn.Transpose()).Add(fromCovariance(outer(pose.Position)))
		s.Inertia = s.Inertia.Add(inertia.Scale(parts[i].Volume / s.Volume))
	}
	tree := bvh.Build(items)
	s.Middle, s.Half, s.tree = bounds.Center(), bounds.Size().Scale(0.5), &tree
	if len(parts) <= wide.Width {
		s.Few = newFewParts(parts, tree.Append(nil, &wide.Walk{}, bounds))
	}
	return s
}
