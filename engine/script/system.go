package script

// System is plain functions that run in the loop of one scene, once each time
// however many entities there are. They take their turns among the script types,
// by Order and then in the order of registering, and may change the scene as a handler may.
//
//	err := engine.AddSystem(e, func(s *scene.Scene) script.System {
//		moving := ecs.NewQuery2(s.World(), ecs.Write[scene.Transform](), ecs.Read[Drift]())
//		return script.System{Update: func(ctx *script.Context) {
//			for _, row := range moving.All() {
//				row.A.Position = row.A.Position.AddScaled(row.B.Velocity, ctx.Delta())
//			}
//		}}
//	})
type System struct {
	FixedUpdate func(*Context) // with OnFixedUpdate, unless nil
	Update      func(*Context) // with OnUpdate, unless nil
	LateUpdate  func(*Context) // with OnLateUpdate, unless nil
	Order       int            // as in scene.TypeOptions
}
