package navigation

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav"
	"github.com/ingot3d/ingot/nav/crowd"
	"github.com/ingot3d/ingot/render"
)

var (
	wallColor     = math32.RGB(0.1, 0.9, 1)
	edgeColor     = math32.RGB(0.03, 0.2, 0.45)
	obstacleColor = math32.RGB(1, 0.08, 0.05)
	areaColor     = math32.RGB(0.6, 0.25, 1)
	linkColor     = math32.RGB(1, 0.2, 0.8)
	movingColor   = math32.RGB(1, 0.8, 0.05)
	standingColor = math32.RGB(0.15, 1, 0.2)
)

// readyDrawing brings what draw shows up to date, as that may not change the scene.
func (s *subsystem) readyDrawing(*script.Context) {
	s.listFields()
	s.gatherOverlays(false)
	for _, f := range s.fields {
		if f.surface.Debug {
			s.refresh(f)
		}
	}
}

// draw shows the surfaces that ask for it. Volumes and links show then, and always in an editor.
func (s *subsystem) draw(frame *plugin.Frame) {
	shown := frame.Mode == plugin.Edit
	for _, f := range s.fields {
		if f.surface.Debug && f.mesh != nil {
			shown = true
			s.drawField(pen{&frame.Lines, f.space}, f)
		}
	}
	if shown {
		s.overlays.draw(pen{lines: &frame.Lines})
	}
}

// pen draws in a mesh's space, a little clear of the ground.
type pen struct {
	lines *render.Lines
	space space
}

func (p pen) line(from, to math32.Vector3, color math32.Color) {
	lift := math32.Vector3{Y: 0.05}
	p.lines.Add(p.space.toWorld(from.Add(lift)), p.space.toWorld(to.Add(lift)), color)
}

func (p pen) ring(center math32.Vector3, radius float32, color math32.Color) {
	const sides = 16
	last := center.Add(math32.Vector3{X: radius})
	for i := range sides {
		sin, cos := math32.Sincos(float32(i+1) * (2 * math32.Pi / sides))
		next := center.AddScaled(math32.Vec3(cos, 0, sin), radius)
		p.line(last, next, color)
		last = next
	}
}

func (s *subsystem) drawField(p pen, f *field) {
	for edge := range f.mesh.Edges() {
		if edge.Wall {
			p.line(edge.A, edge.B, wallColor)
		} else {
			p.line(edge.A, edge.B, edgeColor)
		}
	}
	for crossing := range f.mesh.Crossings() { // rings show that a link has found ground
		p.ring(crossing.From.Position, 0.2, linkColor)
		p.ring(crossing.To.Position, 0.2, linkColor)
	}
	f.query.Mesh, f.query.Filter = f.mesh, nil
	for _, a := range s.agents.All() {
		if fieldOf(s.fields, a.Surface) != f || a.Paused {
			continue
		}
		at, color := a.state.Position, standingColor
		switch a.Status {
		case crowd.Moving, crowd.Crossing:
			color = movingColor
		case crowd.Unreachable, crowd.OffMesh:
			color = obstacleColor
		}
		p.ring(at, cmp.Or(a.state.Radius, f.mesh.Agent().Radius), color)
		s.path = a.state.AppendPath(s.path[:0], &f.query)
		for _, corner := range s.path {
			p.line(at, corner.Position, color)
			at = corner.Position
		}
	}
}

func (o *overlays) draw(p pen) {
	for _, b := range o.boxes {
		color := areaColor
		if b.area == nav.Blocked {
			color = obstacleColor
		}
		corner := func(i int) math32.Vector3 {
			return b.matrix.MulPoint(math32.Vec3(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1)))
		}
		for i := range 8 {
			for _, bit := range [...]int{1, 2, 4} {
				if i&bit == 0 {
					p.lines.Add(corner(i), corner(i|bit), color)
				}
			}
		}
	}
	for _, link := range o.worldLinks {
		p.line(link.From, link.To, linkColor)
	}
}
