// Package animate is the plugin of animation graphs and inverse kinematics. It plays an [anim.Graph] on an entity's
// model in fixed steps, sends its events to scripts, and has its root motion move the entity.
//
//	err := e.Use(animate.Plugin())
//	graph, err := animate.Load(e.Assets(), "knight.graph")
//	s.Spawn(scene.Model{Asset: knight}, animate.Player{Graph: graph})
package animate
