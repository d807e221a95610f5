// Package material turns one GLSL file into all that a renderer needs to draw
// with it: SPIR-V for each stage and variant, one merged descriptor layout,
// vertex inputs, pipeline state, and parameters that are set by name. It does
// not use Vulkan.
//
//	shader, err := material.Compile(os.DirFS("shaders"), "water.glsl", material.Options{})
//	if err != nil {
//		log.Fatal(err)
//	}
//	water := material.NewValues(shader)
//	if err := material.Set(water, "ripples[1].center", math32.Vec2(3, 4)); err != nil {
//		log.Fatal(err)
//	}
//	upload(water.Bytes(0, 0))
//
// In the file, "#pragma stage vertex", "fragment" or "compute" starts a stage,
// and the text above the first is shared. The pragmas blend, cull and depth give
// the [State]. A comment beside a parameter gives its [Hint]:
//
//	uniform Water {
//		vec3 tint;   // @default(0.1, 0.4, 0.8) @color
//		float speed; // @default(2) @range(0, 10)
//	};
//
// Bindings and locations that are left out are numbered so that the stages agree.
// A [Host] says which sets the renderer fills, and what it offers to #include.
//
// A [File] stores values as JSON, and [Values.SetShader] carries them to a shader
// that was edited.
//
// [Compile] runs shaderc's glslc. [ParseShader] and [NewShader] need no compiler.
package material
