package scene

import "github.com/ingot3d/ingot/render"

// Lines returns the debug lines of this frame, to add to. Each is shown once, so add
// it again in every OnUpdate. Those added between frames are shown in the next.
//
//	s.Physics().Draw(s.Lines().Add, physics.DrawOptions{})
func (s *Scene) Lines() *render.Lines { return &s.lines }
