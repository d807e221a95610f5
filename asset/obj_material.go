package asset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/ingot3d/ingot/asset/internal/obj"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// objMaterials converts the MTL materials that an OBJ file uses.
type objMaterials struct {
	loading

	model     *Model
	libraries map[string]bool          // by path
	defined   map[string]mtlDefinition // by name
	folded    map[string]mtlDefinition // by name in lower case
	byName    map[string]*Material
	images    map[string]*Image // by path
	jobs      []imageJob
	pending   []pendingMaps
}

type mtlDefinition struct {
	obj.Material

	library string
}

func readOBJMaterials(l loading, name string, file *obj.File, model *Model) (*objMaterials, error) {
	m := &objMaterials{
		loading: l, model: model, libraries: map[string]bool{}, byName: map[string]*Material{}, images: map[string]*Image{},
		defined: map[string]mtlDefinition{}, folded: map[string]mtlDefinition{},
	}
	for _, list := range file.Libraries {
		if err := m.readLibraries(path.Dir(name), list); err != nil {
			return nil, err
		}
	}
	for _, part := range file.Parts {
		if part.Material == "" || m.byName[part.Material] != nil {
			continue
		}
		from, ok := m.defined[part.Material]
		if !ok {
			from, ok = m.folded[strings.ToLower(part.Material)]
		}
		if !ok {
			model.warn("%s is in no library, so is plain white", label("material", part.Material))
		}
		material := convertMTL(part.Material, from.Values)
		if err := m.readMaps(from, material); err != nil {
			return nil, fmt.Errorf("%.200q: %w", from.library, err)
		}
		m.byName[part.Material], model.Materials = material, append(model.Materials, material)
	}
	return m, nil
}

// readLibraries takes one name that may hold spaces, or several that do not. OBJ
// files are often passed on without their library, so a missing one is no error.
func (m *objMaterials) readLibraries(dir, list string) error {
	if list == "" {
		return nil
	}
	err := m.readLibrary(dir, list)
	if names := strings.Fields(list); err != nil && len(names) > 1 && strings.EqualFold(path.Ext(names[0]), ".mtl") {
		for _, name := range names {
			if err := m.readLibraries(dir, name); err != nil {
				return err
			}
		}
		return nil
	}
	if errors.Is(err, fs.ErrNotExist) {
		m.model.warn("the material library %.200q is missing", list)
	} else if err != nil {
		return fmt.Errorf("%.200q: %w", list, err)
	}
	return nil
}

func (m *objMaterials) readLibrary(dir, name string) error {
	file, err := m.root.ReadNear(dir, name)
	if err != nil || m.libraries[file.Path] || len(file.Data) == 0 {
		return err
	}
	m.libraries[file.Path] = true
	if err := source.CheckPresent(file.Data); err != nil {
		return err
	}
	materials, err := obj.ParseLibrary(file.Data, &m.root.Budget)
	for _, material := range materials {
		if _, ok := m.defined[material.Name]; !ok {
			definition := mtlDefinition{material, file.Path}
			m.defined[material.Name], m.folded[strings.ToLower(material.Name)] = definition, definition
		}
	}
	return err
}

// convertMTL reads the factors as Blender does, which is the inverse of how it
// writes them.
func convertMTL(name string, values map[string]math32.Vector3) *Material {
	unit := func(v float32) float32 { return math32.Clamp(v, 0, 1) }
	color, alpha, roughness := math32.RGB(1, 1, 1), float32(1), float32(1)
	if kd, ok := values["kd"]; ok {
		color = math32.RGB(unit(kd.X), unit(kd.Y), unit(kd.Z))
	}
	if d, ok := values["d"]; ok {
		alpha = unit(d.X)
	}
	if pr, ok := values["pr"]; ok {
		roughness = unit(pr.X)
	} else if ns, ok := values["ns"]; ok {
		roughness = 1 - float32(math.Sqrt(float64(unit(ns.X/1000))))
	}
	glow := values["ke"].Max(math32.Vector3{})
	m := &Material{
		Name: name, BaseColor: opt.Of(color.Alpha(alpha)), Roughness: opt.Of(roughness),
		Metallic: unit(values["pm"].X), Emissive: math32.RGB(glow.X, glow.Y, glow.Z),
	}
	if alpha < 1 {
		m.AlphaMode = AlphaBlend
	}
	return m
}

// readMaps lets a texture replace its factor, since exporters write a grey or
// black there that is not meant to tint it.
func (m *objMaterials) readMaps(from mtlDefinition, to *Material) (err error) {
	p, files := pendingMaps{material: to}, map[string]string{}
	normal := "norm"
	if _, ok := from.Maps[normal]; !ok {
		normal = "bump"
	}
	for _, slot := range []struct {
		keyword string
		to      *TextureRef
	}{
		{"map_kd", &to.BaseColorTexture}, {"map_ke", &to.EmissiveTexture}, {normal, &to.NormalTexture},
		{"map_d", &p.alpha}, {"map_pr", &p.roughness}, {"map_pm", &p.metallic},
	} {
		if texture, ok := from.Maps[slot.keyword]; ok {
			if files[slot.keyword], err = m.readMap(path.Dir(from.library), texture, slot.to); err != nil {
				return fmt.Errorf("line %d: %.200q: %w", texture.Line, texture.Path, err)
			}
		}
	}
	if to.BaseColorTexture.Image != nil {
		to.BaseColor = opt.Of(math32.RGBA(1, 1, 1, to.BaseColor.Or(math32.Color4{}).A))
	}
	if to.EmissiveTexture.Image != nil {
		to.Emissive = cmp.Or(to.Emissive, math32.RGB(1, 1, 1))
	}
	if to.NormalTexture.Image != nil {
		to.NormalScale = opt.Of(from.Maps[normal].Strength)
	}
	p.bumpFile, p.alphaInColor = files["bump"], files["map_d"] == files["map_kd"]
	m.pending = append(m.pending, p)
	return nil
}

// readMap returns the path of the file that it read.
func (m *objMaterials) readMap(dir string, from obj.Map, to *TextureRef) (string, error) {
	file, err := m.root.ReadNear(dir, from.Path)
	if err != nil {
		return "", err
	}
	if to.Image = m.images[file.Path]; to.Image == nil {
		job, err := m.admitImage(file.Path, file.Data, true)
		if err != nil {
			return "", err
		}
		job.place, to.Image = label("image", file.Path), job.image
		m.images[file.Path], m.jobs = job.image, append(m.jobs, job)
	}
	if from.Clamp {
		to.Sampler.WrapU, to.Sampler.WrapV = WrapClamp, WrapClamp
	}
	// The file's V runs up the image, and ours down.
	to.Transform.Offset = math32.Vec2(from.Offset.X, 1-from.Scale.Y-from.Offset.Y)
	if from.Scale != math32.Vec2(1, 1) {
		to.Transform.Scale = cmp.Or(from.Scale, math32.Vec2(tinyScale, tinyScale))
	}
	return file.Path, nil
}

// finish decodes the images, and does what had to wait for their pixels.
func (m *objMaterials) finish() error {
	if err := decodeImages(m.jobs, m.workers, m.progress); err != nil {
		return err
	}
	packer := mapPacker{budget: &m.root.Budget, cache: m.cache, packed: map[packing]*Image{}, traits: map[*Image]imageTraits{}}
	for _, p := range m.pending {
		if err := packer.apply(p, m.model); err != nil {
			return fmt.Errorf("%s: %w", label("material", p.material.Name), err)
		}
	}
	m.model.Images = imagesOf(m.model.Materials)
	return nil
}
