// Package lightbake works out a level's indirect light (global illumination) with a path tracer on the CPU.
//
//	level := lightbake.Level{Lights: frame.Lights, Sun: frame.Environment.Sun}
//	level.AddModel(room, math32.Mat4Identity())
//	probes, err := lightbake.Bake(ctx, level, lightbake.Options{})
//	if err != nil {
//		return err
//	}
//	frame.Environment.Probes = probes
//
// It needs no GPU. A bake has all that does not come straight from the sun or a lamp: every bounce
// of theirs, and the light of the sky and of glowing surfaces. In the engine, use package engine/baked.
package lightbake
