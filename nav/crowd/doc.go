// Package crowd walks agents over a navigation mesh to their targets, round each other and across links.
//
//	c := crowd.Crowd{Mesh: mesh}
//	agents := []crowd.Agent{{Position: start, Target: opt.Of(goal)}}
//	for agents[0].Status != crowd.Arrived {
//		err = c.Step(agents, 1.0/60)
//	}
//
// All state is in the agents, which are plain data: to roll back, copy the slice. The same agents, mesh and
// time step give the same bits on every machine.
//
// Avoidance is van den Berg et al.'s optimal reciprocal collision avoidance (ORCA). To clear jams, an agent that is held up
// presses on those with farther to go, which inherit its right of way while they make room, as in Okumura et al.'s PIBT.
package crowd
