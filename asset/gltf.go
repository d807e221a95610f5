package asset

import (
	"fmt"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
)

// gltfLoader turns one glTF file into a Model.
type gltfLoader struct {
	loading

	file   *gltf.File
	budget *source.Budget
	model  Model

	images       map[gltf.Int]*Image
	imageSources map[imageBytes]*Image
	imageJobs    []imageJob
	uvSets       []uvSets // by material

	attributes attributeCache
	influences map[string]influences
	geometries map[geometry]loadedGeometry
	meshes     []loadedMesh // by glTF mesh

	times, matrices map[gltf.Int][]float32
	arrays          map[typedAccessor][]float32
}

func loadGLTF(load loading, data source.File) (*Model, error) {
	file, err := gltf.Open(load.root, data)
	if err != nil {
		return nil, err
	}
	l := &gltfLoader{
		loading:      load,
		file:         file,
		budget:       &load.root.Budget,
		images:       map[gltf.Int]*Image{},
		imageSources: map[imageBytes]*Image{},
		geometries:   map[geometry]loadedGeometry{},
		influences:   map[string]influences{},
		arrays:       map[typedAccessor][]float32{},
	}
	for _, name := range file.Ignored() {
		l.model.warn("the extension %.80q is ignored", name)
	}
	for _, step := range []func() error{
		l.readMaterials, l.readMeshes, l.readSkins, l.readCameras, l.readLights, l.readNodes, l.readScenes, l.readAnimations, l.readLODs,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	if err := decodeImages(l.imageJobs, load.workers, l.progress); err != nil {
		return nil, err
	}
	if err := l.convertGlossinessMaps(); err != nil {
		return nil, err
	}
	l.model.Images = imagesOf(l.model.Materials)
	model := l.model // a copy, so that the files read can be collected
	return &model, nil
}

// place names an element of the file in an error.
func place(kind string, index int, name string) string {
	return label(fmt.Sprintf("%s %d", kind, index), name)
}

// numbers returns a JSON array that must be as long as its default.
func numbers(property string, given []float32, fallback ...float32) ([]float32, error) {
	switch len(given) {
	case 0:
		return fallback, nil
	case len(fallback):
		return given, nil
	}
	return fallback, fmt.Errorf("%s has %d numbers where %d are needed", property, len(given), len(fallback))
}

func valueOr(p *float32, fallback float32) float32 {
	if p == nil {
		return fallback
	}
	return *p
}

// tinyScale stands for a file's all-zero scale, which hides what it applies to,
// whereas an all-zero scale of ours means 1.
const tinyScale = 1e-10

func fileScale(s math32.Vector3) math32.Vector3 {
	if s == (math32.Vector3{}) {
		return math32.Vec3(tinyScale, tinyScale, tinyScale)
	}
	return s
}
