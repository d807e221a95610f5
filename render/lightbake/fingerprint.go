package lightbake

import (
	"encoding/binary"
	"hash/crc32"
	"hash/fnv"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/probegrid"
)

// Stale reports whether a volume was baked from another level, or with other settings. The order of
// objects and lights does not count. It reads each of the level's meshes and images once.
func Stale(v *render.ProbeVolume, level Level, o Options) bool {
	return v.Len() == 0 || (*probegrid.Grid)(v).Fingerprint() != fingerprint(&level, &o)
}

// fingerprint is part of the stored format: a change to it makes every stored bake stale.
func fingerprint(l *Level, o *Options) uint64 {
	s := sums{map[*asset.Mesh]uint32{}, map[*asset.Image]uint32{}}
	box, _ := o.Bounds.Get()
	air := newSkyColors(l)
	sum := hashOf(box, o.Spacing, int64(o.Rays), newSun(&l.Sun), air, s.image(l.Map))
	for i := range l.Lights {
		if lamp, shines := newLamp(&l.Lights[i]); shines {
			sum += hashOf(lamp)
		}
	}
	for i := range l.Objects {
		if object := &l.Objects[i]; object.isSolid() {
			f := newFinish(object)
			sum += hashOf(s.mesh(object.Mesh), object.Matrix, f.factors, f.color.placing, s.image(f.color.image), f.glow.placing, s.image(f.glow.image))
		}
	}
	return sum
}

// hashOf takes values of fixed size, as package binary does.
func hashOf(values ...any) uint64 {
	h := fnv.New64a()
	for _, v := range values {
		if err := binary.Write(h, binary.LittleEndian, v); err != nil {
			panic("lightbake: " + err.Error())
		}
	}
	return h.Sum64()
}

// sums remembers the checksums of what objects share.
type sums struct {
	meshes map[*asset.Mesh]uint32
	images map[*asset.Image]uint32
}

func (s sums) mesh(m *asset.Mesh) uint32 {
	sum, known := s.meshes[m]
	if !known {
		for _, data := range [...][]byte{gpu.Bytes(m.Indices), gpu.Bytes(m.Positions), gpu.Bytes(m.Colors), gpu.Bytes(m.UVs), gpu.Bytes(m.UVs2)} {
			sum = crc32.Update(sum, crc32.IEEETable, data)
		}
		s.meshes[m] = sum
	}
	return sum
}

func (s sums) image(im *asset.Image) uint32 {
	sum, known := s.images[im]
	if !known && im != nil {
		sum = crc32.Update(uint32(im.Width), crc32.IEEETable, im.Pix)
		s.images[im] = sum
	}
	return sum
}
