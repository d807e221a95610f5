// Package compute runs a game's compute shaders.
package compute

import (
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Grid is the workgroups of a dispatch.
type Grid struct {
	Groups   [3]uint32
	Indirect vk.Buffer // that holds them instead
}

type step struct {
	Grid
	shader *program.Compute
	inputs program.Inputs
}

// Run records a dispatch, after all that came before it, with an empty graph. The blocks are those that ingot/frame.glsl reads.
func Run(g *graph.Graph, c *program.Compute, grid Grid, frame *host.FrameBlock, view *host.ViewBlock) error {
	g.BeginUploads()
	if err := c.Prepare(); err != nil {
		return err
	}
	s := graph.Keep(g, step{Grid: grid, shader: c})
	if c.Program.Reads.Has(host.Frame) {
		s.inputs[host.Frame] = graph.Stage(g, frame)
	}
	if c.Program.Reads.Has(host.View) {
		s.inputs[host.View] = graph.Stage(g, view)
	}
	g.Add("compute", s)
	return g.Execute()
}

func (s *step) Record(g *graph.Graph) error {
	if err := s.shader.Bind(&s.inputs); err != nil {
		return err
	}
	if d := g.Device; s.Indirect != 0 {
		d.VK.CmdDispatchIndirect(d.Cmd, s.Indirect, 0)
	} else {
		d.VK.CmdDispatch(d.Cmd, s.Groups[0], s.Groups[1], s.Groups[2])
	}
	return nil
}
