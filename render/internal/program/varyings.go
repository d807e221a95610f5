package program

import (
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// checkVaryings refuses a program that passes more between its stages than a device has room for.
func checkVaryings(p *material.Program, limits *vk.PhysicalDeviceLimits) error {
	for _, s := range p.Stages {
		if s.Stage == shaderreflect.Compute {
			continue
		}
		m, err := shaderreflect.Parse(gpu.Bytes(s.Code))
		if err != nil {
			return err
		}
		for _, e := range m.EntryPoints {
			if e.Stage != s.Stage || e.Name != s.Entry {
				continue
			}
			what, list, components := "outputs", e.Outputs, limits.MaxVertexOutputComponents
			if s.Stage == shaderreflect.Fragment {
				what, list, components = "inputs", e.Inputs, limits.MaxFragmentInputComponents
			}
			if n, most := locationsTaken(list), int(components/4); n > most {
				return fmt.Errorf("the %s stage's %s take %d locations, with the built-in ones, over the device's limit of %d; "+
					"pack them into fewer vec4s, and leave their numbers out", s.Stage, what, n, most)
			}
		}
	}
	return nil
}

// locationsTaken counts up to the last location in use, and adds the built-ins, which Vulkan holds to the same limit.
func locationsTaken(list []shaderreflect.Variable) int {
	end, builtIn := 0, 0
	for i := range list {
		switch v := &list[i]; {
		case v.IsBuiltIn():
			builtIn += componentsOf(v.Type)
		case v.Type.Kind == shaderreflect.KindStruct:
			next := v.Location
			for _, m := range v.Type.Members {
				if m.Location >= 0 {
					next = m.Location
				}
				next += m.Type.Locations()
				end = max(end, next)
			}
		default:
			end = max(end, v.Location+v.Locations())
		}
	}
	return end + (builtIn+3)/4
}

// componentsOf counts the scalars of a built-in, or of a block of them.
func componentsOf(t *shaderreflect.Type) int {
	scalars := func(t *shaderreflect.Type) int {
		n := 1
		for ; t.Len > 0; t = t.Elem {
			n *= t.Len
		}
		return n
	}
	if t.Kind != shaderreflect.KindStruct {
		return scalars(t)
	}
	n := 0
	for _, m := range t.Members {
		n += scalars(m.Type)
	}
	return n
}
