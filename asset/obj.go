package asset

import (
	"github.com/ingot3d/ingot/asset/internal/obj"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
)

// loadOBJ makes a root node of each object, with a primitive for each material.
func loadOBJ(l loading, data source.File) (*Model, error) {
	if err := source.CheckPresent(data.Data); err != nil {
		return nil, err
	}
	l.progress.begin(0.4, len(data.Data))
	file, err := obj.Parse(data.Data, &l.root.Budget, l.progress.advance)
	if err != nil {
		return nil, err
	}
	model := &Model{Scenes: []Scene{{}}}
	for _, keyword := range file.Ignored {
		model.warn("%.20q statements are ignored", keyword)
	}
	materials, err := readOBJMaterials(l, data.Path, file, model)
	if err != nil {
		return nil, err
	}
	elements, end := 0, 0.95
	for _, part := range file.Parts {
		elements += len(part.Elements)
	}
	if len(materials.jobs) > 0 {
		end = 0.6
	}
	l.progress.begin(end, elements)
	mesher, nodes := newOBJMesher(l, file), map[string]int{}
	for _, part := range file.Parts {
		p := Primitive{Material: materials.byName[part.Material]}
		if p.Mesh, err = mesher.build(part, p.Material); err != nil {
			return nil, err
		}
		i, ok := nodes[part.Object]
		if !ok {
			i, nodes[part.Object] = len(model.Nodes), len(model.Nodes)
			model.Nodes = append(model.Nodes, Node{Name: part.Object, Rotation: math32.QuatIdentity(), Scale: math32.Vec3(1, 1, 1)})
			model.Scenes[0].Roots = append(model.Scenes[0].Roots, i)
		}
		model.Nodes[i].Primitives = append(model.Nodes[i].Primitives, p)
		model.Meshes = append(model.Meshes, p.Mesh)
	}
	return model, materials.finish()
}
