package shaderreflect

import "math"

// Locations returns how many locations v takes: 4 for a mat4, and 0 for a built-in.
// An array with an element for each vertex or primitive, such as a geometry
// stage's input, takes those of one element.
func (v *Variable) Locations() int {
	switch t := v.Type; {
	case v.IsBuiltIn():
		return 0
	case (v.arrayed || v.Flags&PerVertex != 0) && t != t.Base():
		return t.Elem.Locations()
	default:
		return t.Locations()
	}
}

// Locations returns how many locations the type takes in a stage's input or output,
// by the Vulkan specification's "Location Assignment". It stops at 2³¹-1.
func (t *Type) Locations() int { return int(t.locations(map[*Type]int64{})) }

// locations remembers structs, as nesting can repeat one exponentially often.
func (t *Type) locations(structs map[*Type]int64) int64 {
	switch t.Kind {
	case KindArray, KindRuntimeArray, KindMatrix:
		return min(int64(t.Len)*t.Elem.locations(structs), math.MaxInt32)
	case KindStruct:
		n, known := structs[t]
		if !known {
			for i := range t.Members {
				n = min(n+t.Members[i].Type.locations(structs), math.MaxInt32)
			}
			structs[t] = n
		}
		return n
	}
	return (int64(t.Size) + 15) / 16
}

func (e *EntryPoint) markArrayed() {
	mark := func(list []Variable, stages Stage) {
		for i := 0; e.Stage&stages != 0 && i < len(list); i++ {
			v := &list[i]
			members := v.Type.Base().Members
			v.arrayed = v.Flags&Patch == 0 && (len(members) == 0 || members[0].Flags&Patch == 0)
		}
	}
	mark(e.Inputs, TessControl|TessEvaluation|Geometry)
	mark(e.Outputs, TessControl|Mesh)
}
