package render

import (
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Line is a segment in the world, one pixel wide. It is unlit, and hidden by what is nearer.
type Line struct {
	From, To math32.Vector3
	Color    math32.Color
	// FadeFrom and FadeTo are how much shows through each end: 0 for nothing, up to 1 for all.
	FadeFrom, FadeTo float32
}

// Lines gathers a debug drawing for [Frame.Lines].
type Lines []Line

// Add adds a segment. The method is what physics.World.Draw takes.
func (l *Lines) Add(from, to math32.Vector3, color math32.Color) {
	*l = append(*l, Line{From: from, To: to, Color: color})
}

// lineMesh shows a frame's lines as one more draw.
type lineMesh struct {
	data      asset.Mesh
	mesh      *Mesh
	fades     bool               // some line does, so all are blended
	materials map[bool]*Material // by that
}

// draw returns that of the lines, unless there are none.
func (l *lineMesh) draw(r *Renderer, lines Lines) (_ Draw, found bool, _ error) {
	if l.fill(lines); len(l.data.Indices) == 0 {
		return Draw{}, false, nil
	}
	if err := l.upload(r); err != nil {
		return Draw{}, false, err
	}
	return Draw{Material: l.materials[l.fades], Mesh: l.mesh, Mask: math.MaxUint32, NoShadow: true, Bounds: opt.Of(l.mesh.gpu.Bounds())}, true, nil
}

// fill leaves out lines that are not finite: a simulation that has blown up is one to look at.
func (l *lineMesh) fill(lines Lines) {
	d := &l.data
	l.fades = false
	d.Topology, d.Indices, d.Positions, d.Colors = asset.Lines, d.Indices[:0], d.Positions[:0], d.Colors[:0]
	for _, line := range lines {
		if line.From.IsFinite() && line.To.IsFinite() {
			n := uint32(len(d.Indices))
			from, to := line.Color.Alpha(opacity(line.FadeFrom)), line.Color.Alpha(opacity(line.FadeTo))
			l.fades = l.fades || from.A < 1 || to.A < 1
			d.Indices, d.Positions, d.Colors = append(d.Indices, n, n+1), append(d.Positions, line.From, line.To), append(d.Colors, from, to)
		}
	}
}

func opacity(fade float32) float32 {
	if fade > 0 {
		return max(1-fade, 0)
	}
	return 1
}

func (l *lineMesh) upload(r *Renderer) (err error) {
	if l.materials == nil {
		l.materials = map[bool]*Material{}
	}
	if l.materials[l.fades] == nil {
		m := asset.Material{Unlit: true}
		if l.fades {
			m.AlphaMode = asset.AlphaBlend
		}
		if l.materials[l.fades], err = r.NewMaterial(PBR(m, PBROptions{}), MaterialOptions{}); err != nil {
			return err
		}
	}
	if l.mesh == nil {
		l.mesh, err = r.NewMesh(&l.data)
		return err
	}
	return l.mesh.Update(&l.data)
}
