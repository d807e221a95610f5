package render

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Line is a segment in the world, one pixel wide. It is unlit, and hidden by what is nearer.
type Line struct {
	From, To math32.Vector3
	Color    math32.Color
}

// Lines gathers a debug drawing for [Frame.Lines]. A *Lines is what physics.World.Draw takes.
type Lines []Line

// Line adds a segment.
func (l *Lines) Line(from, to math32.Vector3, color math32.Color) {
	*l = append(*l, Line{from, to, color})
}

// lineMesh shows a frame's lines as one more instance of its scene.
type lineMesh struct {
	data     asset.Mesh
	mesh     *Mesh
	material *Material
}

func (s *Scene) showLines(lines Lines) error {
	l := &s.r.lines
	if l.fill(lines); len(l.data.Indices) == 0 {
		s.Remove(s.lines)
		s.lines = Instance{}
		return nil
	}
	if err := l.upload(s.r); err != nil {
		return err
	}
	if !s.has(s.lines) {
		s.lines = s.Add(InstanceOptions{Mesh: l.mesh, Material: l.material, NoShadow: true})
	}
	return s.err
}

// fill leaves out lines that are not finite: a simulation that has blown up is one to look at.
func (l *lineMesh) fill(lines Lines) {
	d := &l.data
	d.Topology, d.Indices, d.Positions, d.Colors = asset.Lines, d.Indices[:0], d.Positions[:0], d.Colors[:0]
	for _, line := range lines {
		if line.From.IsFinite() && line.To.IsFinite() {
			n, color := uint32(len(d.Indices)), line.Color.Alpha(1)
			d.Indices, d.Positions, d.Colors = append(d.Indices, n, n+1), append(d.Positions, line.From, line.To), append(d.Colors, color, color)
		}
	}
}

func (l *lineMesh) upload(r *Renderer) (err error) {
	if l.material == nil {
		if l.material, err = r.NewMaterial(PBR(asset.Material{Unlit: true}, nil), MaterialOptions{}); err != nil {
			return err
		}
	}
	if l.mesh == nil {
		l.mesh, err = r.NewMesh(&l.data)
		return err
	}
	return l.mesh.Update(&l.data)
}
