package models

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/placement"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

// mirror keeps a render scene equal to a scene, at a cost in proportion to what
// changed. This file adds and removes instances, and place.go moves them.
type mirror struct {
	placement.Tree
	scene *scene.Scene
	cache *meshes
	gpu   *render.Scene
	freed uint64
	// mended is the cache's count when the instances were last checked against it.
	mended uint64

	models       *ecs.Store[scene.Model]
	allModels    *ecs.Query1[scene.Model]
	suns         *ecs.Query1[scene.Sun]
	environments *ecs.Query1[scene.Environment]
	lights       lights
	post         []*render.Material // found by environment
	restyled     *ecs.Tracker[scene.Model]
	animators    *ecs.Store[scene.Animator]
	animated     *ecs.Tracker[scene.Animator]

	shown side.Table[shown]
	// direct holds the instance of each entity whose Transform is that
	// instance's pose as it stands, and has no other effect on the picture.
	direct side.Table[render.Instance]

	stale     []ecs.Entity // whose instances must be made again
	instances []render.Instance
}

// shown is what was drawn for one entity.
type shown struct {
	asset    library.Model
	material library.Material
	only     [1]render.Instance // for a model of one part, at its origin
	several  *several           // for any other

	hidden, noShadow bool
}

type several struct {
	figure    *figure // which owns parts, if the entity is animated
	parts     []part
	instances []render.Instance
}

func (s *shown) all() []render.Instance {
	if s.several != nil {
		return s.several.instances
	}
	return s.only[:]
}

// newMirror returns a mirror of s, which may already hold entities.
func newMirror(cache *meshes, s *scene.Scene) *mirror {
	w := s.World()
	m := &mirror{
		scene: s, cache: cache, gpu: cache.renderer.NewScene(), freed: s.Assets().Freed(),
		models:       ecs.StoreOf[scene.Model](w),
		allModels:    ecs.NewQuery1(w, ecs.Read[scene.Model]()),
		suns:         ecs.NewQuery1(w, ecs.Read[scene.Sun]()),
		environments: ecs.NewQuery1(w, ecs.Read[scene.Environment]()),
		lights:       newLights(w),
		restyled:     ecs.NewTracker[scene.Model](w),
		animators:    ecs.StoreOf[scene.Animator](w),
		animated:     ecs.NewTracker[scene.Animator](w),
	}
	m.models.OnRemove(func(e ecs.Entity, _ *scene.Model) { m.remove(e) })
	m.animators.OnRemove(func(e ecs.Entity, _ *scene.Animator) { m.stale = append(m.stale, e) })
	m.Watch(s, m)
	return m
}

// extract brings the mirror up to date, and fills in what to render.
func (m *mirror) extract(f *plugin.Frame) {
	m.Begin()
	m.dropFreedAssets()
	m.showMendedMaterials()
	for e, model := range m.restyled.All() {
		m.restyle(e, model)
	}
	m.addStale()
	m.animate()
	m.placeAll()
	f.Scene, f.Environment = m.gpu, m.environment(f.Time)
	f.Post, f.Lights = m.post, m.lights.gather(&m.Tree)
}

func (m *mirror) dropFreedAssets() {
	assets := m.scene.Assets()
	if m.freed == assets.Freed() {
		return
	}
	m.freed = assets.Freed()
	for e, model := range m.allModels.All() {
		s := m.shown.Get(e)
		if s.asset != 0 && assets.Model(s.asset) == nil || s.material != 0 && assets.Material(s.material) == nil {
			m.add(e, model)
		}
	}
}

func (m *mirror) restyle(e ecs.Entity, model *scene.Model) {
	s := m.shown.At(e)
	if s.asset != model.Asset || s.material != model.Material {
		m.add(e, model)
		return
	}
	for _, i := range s.all() {
		m.gpu.SetLook(i, look(model))
		if s.hidden != model.Hidden || s.noShadow != model.NoShadow {
			m.gpu.SetHidden(i, model.Hidden)
			m.gpu.SetNoShadow(i, model.NoShadow)
		}
	}
	s.hidden, s.noShadow = model.Hidden, model.NoShadow
}

// add replaces e's instances with those of model, and has them placed.
func (m *mirror) add(e ecs.Entity, model *scene.Model) {
	m.remove(e)
	s := m.shown.At(e)
	s.asset, s.material, s.hidden, s.noShadow = model.Asset, model.Material, model.Hidden, model.NoShadow

	parts, override := m.cache.parts(model.Asset), m.cache.Material(model.Material)
	own := m.figureFor(e, model.Asset, parts)
	if own != nil {
		parts = own.parts
	}
	if own != nil || len(parts) > 1 || len(parts) == 1 && !parts[0].centered {
		s.several = &several{own, parts, make([]render.Instance, len(parts))}
	}
	for i, p := range parts {
		s.all()[i] = m.gpu.Add(render.InstanceOptions{
			Mesh: p.mesh, Material: cmp.Or(override, m.cache.Material(p.material)),
			Look: look(model), Hidden: model.Hidden, NoShadow: model.NoShadow,
		})
	}
	m.Queue(e)
}

func (m *mirror) remove(e ecs.Entity) {
	s := m.shown.At(e)
	for _, i := range s.all() {
		m.gpu.Remove(i)
	}
	if s.several != nil {
		s.several.figure.close()
	}
	*s = shown{}
	m.ForgetDirect(e)
}

func look(model *scene.Model) render.Look {
	return render.Look{Tint: model.Tint, Glow: model.Glow, User: model.User}
}

func (m *mirror) environment(time float64) render.Environment {
	var air scene.Environment
	for _, found := range m.environments.All() {
		air = *found
		break
	}
	m.post = m.post[:0]
	if pass := m.cache.Material(air.Post); pass != nil {
		m.post = append(m.post, pass)
	}
	env := render.Environment{
		Sky: air.Sky, Ground: air.Ground, Background: air.Background,
		Map: m.cache.environmentMap(air.Map), MapIntensity: air.MapIntensity, MapRotation: air.MapRotation,
		Bloom: air.Bloom, Fog: air.Fog, Exposure: air.Exposure, ToneMap: air.ToneMap, Time: float32(time),
	}
	for e, sun := range m.suns.All() {
		env.Sun = render.Sun{
			Direction: m.Forward(e, m.Drawn(e).Matrix),
			Color:     sun.Color, Intensity: sun.Intensity, NoShadow: sun.NoShadow, ShadowDistance: sun.ShadowDistance,
			ShadowResolution: sun.ShadowResolution,
		}
		break
	}
	return env
}

// showMendedMaterials replaces the default that stood in for materials which the renderer had refused.
func (m *mirror) showMendedMaterials() {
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
