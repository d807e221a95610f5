package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

// fewParts is wide.Width.
const fewParts = 8

func partKernels(l *simd.Layout) []*kernel {
	return []*kernel{
		simd.Define(l, "PlaceParts", "PartBlock", "finds the box around each in the other shape's frame, grown by the margin.", placeParts),
		simd.Define(l, "SiftParts", "PartBlock", "flags the pairs of placed parts that no axis of either frame keeps apart.", siftParts),
	}
}

func placeParts(k *kernel) {
	k.Shares("PartFrame")
	x, y, z, origin := paramVec(k, "Frame[0]"), paramVec(k, "Frame[1]"), paramVec(k, "Frame[2]"), paramVec(k, "Frame[3]")
	into, out := rows{x, y, z}, rows{vec{x.x, y.x, z.x}, vec{x.y, y.y, z.y}, vec{x.z, y.z, z.z}}
	margin := splat(k.Param("Margin"))
	into.mul(loadVec(k, "A.Middle").sub(origin)).store(k, "AInB.Middle")
	out.mul(loadVec(k, "B.Middle")).add(origin).store(k, "BInA.Middle")
	into.abs().mul(loadVec(k, "A.Half")).add(margin).store(k, "AInB.Half")
	out.abs().mul(loadVec(k, "B.Half")).add(margin).store(k, "BInA.Half")
}

// siftParts shares its own block, to spread each lane of B over all those of A.
func siftParts(k *kernel) {
	k.Shares("PartBlock")
	least := k.Const(unreached)
	for i := range fewParts {
		k.SkipUnless(k.Param(at("Used", i)).Above(0))
		lane := func(path string) vec {
			return vec{k.Param(at(path+".X", i)), k.Param(at(path+".Y", i)), k.Param(at(path+".Z", i))}
		}
		gap := func(a, b string) float {
			beyond := loadVec(k, a+".Middle").sub(lane(b + ".Middle")).each(float.Abs).sub(loadVec(k, a+".Half").add(lane(b + ".Half")))
			return beyond.x.Max(beyond.y).Max(beyond.z)
		}
		apart := gap("A", "BInA").Max(gap("AInB", "B"))
		least = least.Min(apart)
		k.StoreBits(at("Near", i), apart.Less(k.Const(0)))
		k.Store("Gap", least)
	}
}
