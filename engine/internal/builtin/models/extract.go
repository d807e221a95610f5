package models

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/lights"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/internal/suit"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// extractor keeps a render scene equal to a scene, at a cost in proportion to what
// changed. This file adds and removes instances, place.go moves them, and figures.go poses them.
type extractor struct {
	placement.Tree
	scene   *scene.Scene
	cache   *cache
	gpu     *render.Scene
	changes uint64 // the library's, at the last extract
	// mended is the cache's count when the instances were last checked against it.
	mended uint64

	models       *ecs.Store[scene.Model]
	allModels    *ecs.Query1[scene.Model]
	environments *ecs.Query1[scene.Environment]
	reflections  reflections
	lights       lights.All
	lamps        []render.Light
	post         []*render.Material // found by environment
	border       *render.Layer      // nil until it is needed
	checker      *suit.Checker
	changed      *ecs.Tracker[scene.Model]
	figures      figures

	drawables side.Table[drawable]
	// direct holds the instance of each entity whose Transform is that
	// instance's pose as it stands, and has no other effect on the picture.
	direct side.Table[render.Instance]

	instances []render.Instance
}

// drawable is what was drawn for one entity.
type drawable struct {
	entity    ecs.Entity
	asset     library.Model
	version   uint64 // of asset
	material  library.Material
	only      [1]render.Instance // for a model of one part, at its origin
	multipart *multipart         // for any other
	figure    *figure            // nil unless the entity has a pose of its own

	unsuited         bool // material is no surface's
	hidden, noShadow bool
	mask             render.Mask
}

type multipart struct {
	parts     []part
	instances []render.Instance
}

func (s *drawable) all() []render.Instance {
	if s.multipart != nil {
		return s.multipart.instances
	}
	return s.only[:]
}

// newExtractor returns an extractor of s, which may already hold entities.
func newExtractor(cache *cache, s *scene.Scene) *extractor {
	w := s.World()
	m := &extractor{
		scene: s, cache: cache, changes: changes(s.Assets()),
		models:       ecs.StoreOf[scene.Model](w),
		allModels:    ecs.NewQuery1(w, ecs.Read[scene.Model]()),
		environments: ecs.NewQuery1(w, ecs.Read[scene.Environment]()),
		reflections:  newReflections(w),
		lights:       lights.New(w),
		changed:      ecs.NewTracker[scene.Model](w),
		figures:      newFigures(s),
		checker:      suit.NewChecker(s),
	}
	m.Watch(s, m)
	m.newScene()
	return m
}

func (m *extractor) newScene() {
	m.gpu = m.cache.renderer.NewScene()
	m.gpu.OnSight(m.poseInSight)
}

// extract brings the instances up to date, and fills in what to render.
func (m *extractor) extract(f *plugin.Frame, c *cache) {
	m.Begin()
	m.dropRemoved()
	if f.OutOfMemory || c != m.cache {
		m.cache = c
		m.restart()
	}
	m.followAssets()
	m.showMendedMaterials()
	for e, model := range m.changed.All() {
		m.sync(e, model)
	}
	m.followPoses()
	m.cache.age()
	m.placeAll()
	f.Scene, f.Environment = m.gpu, m.environment(f)
	f.Reflections = m.reflections.gather(&m.Tree)
	m.lamps = m.lights.Lamps(m.lamps[:0], m)
	f.Post, f.Lights = m.post, m.lamps
}

// Locate implements [lights.Locator].
func (m *extractor) Locate(e ecs.Entity) (position, forward math32.Vector3, wanted bool) {
	matrix := m.Drawn(e).Matrix
	return matrix.Translation(), m.Forward(e, matrix), true
}

// dropRemoved comes first, so that a slot is free before another entity takes it. One that has
// come back, as a rollback has entities do, keeps its instances.
func (m *extractor) dropRemoved() {
	for e := range m.changed.Removed() {
		switch {
		case m.drawables.Get(e).entity != e:
		case m.models.Has(e) && m.Enabled(e):
			m.Queue(e)
		default:
			m.remove(e)
		}
	}
}

// restart makes the GPU's copy of the scene again. One that ran out of memory, or lost its device, takes no more changes.
func (m *extractor) restart() {
	for e := range m.allModels.All() {
		m.remove(e)
	}
	m.gpu.Close()
	m.newScene()
	for e, model := range m.allModels.All() {
		m.add(e, model)
	}
}

func (m *extractor) close() {
	m.gpu.Close()
	for f := range m.figures.all {
		for i := range f.parts {
			if own := f.parts[i].own; own != nil {
				own.Close()
			}
		}
	}
	if m.border != nil {
		m.border.Close()
	}
}

func (m *extractor) followAssets() {
	assets := m.scene.Assets()
	if m.changes == changes(assets) {
		return
	}
	m.changes = changes(assets)
	for e, model := range m.allModels.All() {
		s := m.drawables.Get(e)
		freed := s.asset != 0 && assets.Model(s.asset) == nil || s.material != 0 && assets.Material(s.material) == nil
		if freed || s.version != assets.Version(s.asset) || s.unsuited == suit.Material(assets, s.material, render.SurfaceShader) {
			m.add(e, model)
		}
	}
}

func (m *extractor) sync(e ecs.Entity, model *scene.Model) {
	s := m.drawables.At(e)
	if s.entity != e || s.asset != model.Asset || s.material != model.Material {
		m.add(e, model)
		return
	}
	for _, i := range s.all() {
		m.gpu.SetLook(i, look(model))
		if s.hidden != model.Hidden || s.noShadow != model.NoShadow || s.mask != model.Mask {
			m.gpu.SetHidden(i, model.Hidden)
			m.gpu.SetNoShadow(i, model.NoShadow)
			m.gpu.SetMask(i, model.Mask)
		}
	}
	s.hidden, s.noShadow, s.mask = model.Hidden, model.NoShadow, model.Mask
	if s.figure != nil {
		s.figure.show(m.gpu)
	}
}

// add replaces e's instances with those of model, and has them placed.
func (m *extractor) add(e ecs.Entity, model *scene.Model) {
	m.remove(e)
	s := m.drawables.At(e)
	s.entity, s.asset, s.material, s.hidden, s.noShadow = e, model.Asset, model.Material, model.Hidden, model.NoShadow
	s.version, s.mask = m.scene.Assets().Version(model.Asset), model.Mask

	s.unsuited = !m.checker.Material(e, "its Model's Material", model.Material, render.SurfaceShader)
	parts, override := m.cache.parts(model.Asset), m.cache.surface(model.Material)
	posed := m.needsFigure(e)
	if posed || len(parts) > 1 || len(parts) == 1 && !parts[0].centered {
		s.multipart = &multipart{parts, make([]render.Instance, len(parts))}
	}
	for i, p := range parts {
		s.all()[i] = m.gpu.Add(render.InstanceOptions{
			Mesh: p.mesh, Material: cmp.Or(override, m.cache.Material(p.material)),
			Look: look(model), Hidden: model.Hidden, NoShadow: model.NoShadow, Mask: model.Mask,
		})
	}
	if posed {
		m.addFigure(s, m.cache.models[model.Asset])
	}
	m.Queue(e)
}

func (m *extractor) remove(e ecs.Entity) {
	s := m.drawables.At(e)
	for _, i := range s.all() {
		m.gpu.Remove(i)
	}
	if s.figure != nil {
		m.removeFigure(s.figure)
	}
	*s = drawable{}
	m.ForgetDirect(e)
}

func look(model *scene.Model) render.Look {
	return render.Look{Tint: model.Tint, Glow: model.Glow, User: model.User}
}

func (m *extractor) environment(f *plugin.Frame) render.Environment {
	var air scene.Environment
	var owner ecs.Entity
	for e, found := range m.environments.All() {
		owner, air = e, *found
		break
	}
	m.post = m.post[:0]
	if !m.checker.Material(owner, "its Environment's Post", air.Post, render.PostShader) {
		m.drawBorder(f)
	} else if pass := m.cache.Material(air.Post); pass != nil {
		m.post = append(m.post, pass)
	}
	env := render.Environment{
		Sky: air.Sky, Ground: air.Ground, Background: air.Background,
		Map: m.cache.environmentMap(air.Map), MapIntensity: air.MapIntensity, MapRotation: air.MapRotation,
		Bloom: air.Bloom, Fog: air.Fog, Exposure: air.Exposure, ToneMap: air.ToneMap, Time: float32(f.Time),
		FogSky: air.FogSky, FogFalloff: air.FogFalloff, FogHeight: air.FogHeight, Occlusion: air.Occlusion, OcclusionRadius: air.OcclusionRadius,
		Grade: m.cache.colorTable(air.Grade), GradeStrength: air.GradeStrength,
	}
	env.Sun = m.lights.Sun(m)
	return env
}

// showMendedMaterials replaces the default that stood in for materials which the renderer had refused.
func (m *extractor) showMendedMaterials() {
	if m.mended == m.cache.Mended() {
		return
	}
	m.mended = m.cache.Mended()
	for e, model := range m.allModels.All() {
		if model.Material != 0 {
			m.add(e, model)
		}
	}
}
