// Package baked is the plugin for baked indirect light (global illumination): a volume of light probes that
// lights the level, and all that moves in it.
//
//	e.Use(baked.Plugin())
//	volume := s.Spawn(baked.Volume{})
//	err := baked.Bake(ctx, s, volume, baked.Options{File: "level.probes"})
package baked

import (
	"io/fs"
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Name is the plugin's, for others to order themselves by.
const Name = "ingot.baked"

// Probes is the handle of a bake, from [Bake] or from a .probes file.
type Probes = library.Asset[render.ProbeVolume]

// Volume lights a scene with a bake. Only the first that is enabled counts.
type Volume struct {
	Probes Probes // in the world's space; zero until it is baked

	// These are for baking.
	Size    math32.Vector3 // of the box that probes fill, about the entity and along the world's axes; each 0 fits the level
	Spacing float32        // metres between probes; 0 means 0.3, or what keeps a large level to about 40,000
	Rays    int            // from each probe; 0 means 1024

	Debug bool // shows the probes near the camera as white balls
}

// Exclude leaves the models and lights on and beneath its entity out of bakes. Probes still light those models.
type Exclude struct{}

// RequiredPlugin names the plugin, for a game that has forgotten it.
func (Volume) RequiredPlugin() string { return Name }

// Plugin returns the feature, for an engine's Use.
func Plugin() plugin.Plugin {
	inf := math.Inf(1)
	return plugin.Plugin{
		Name: Name, After: []string{plugin.Models},
		Components: []plugin.Component{
			plugin.ComponentOf("ingot.LightVolume", scene.TypeOptions[Volume]{Icon: scene.IconZone, Fields: scene.Fields{
				"Size":    {Max: inf, Unit: "m", Tooltip: "Each 0 fits the level"},
				"Spacing": {Max: inf, Unit: "m", Tooltip: "Between probes; 0 chooses by the level's size"},
				"Rays":    {Max: 1 << 16, Placeholder: 1024, Tooltip: "From each probe"},
				"Debug":   {Tooltip: "Shows the probes near the camera"},
			}}),
			plugin.ComponentOf("ingot.ExcludeFromBake", scene.TypeOptions[Exclude]{}),
		},
		Assets:    []*library.Kind{library.NewKind("bake of light", library.KindOptions[render.ProbeVolume]{Extensions: []string{".probes"}, Load: load})},
		Subsystem: newSubsystem,
	}
}

func load(fsys fs.FS, name string) (*render.ProbeVolume, error) {
	data, err := fs.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	return render.DecodeProbeVolume(data)
}

type subsystem struct {
	scene   *scene.Scene
	volumes *ecs.Query1[Volume]
	checked *render.ProbeVolume // against the scene
}

func newSubsystem(s *scene.Scene) (plugin.Subsystem, error) {
	sub := &subsystem{scene: s, volumes: ecs.NewQuery1(s.World(), ecs.Read[Volume]())}
	scene.Provide(s, sub)
	return plugin.Subsystem{Tasks: []plugin.Task{{Phase: plugin.BeginFrame, Modes: plugin.Always, Run: sub.check}}, Extract: sub.extract}, nil
}

// check warns of a stale bake. It does not once the scene has stepped, as a saved game has: play changes a level.
func (s *subsystem) check(*script.Context) {
	first := true
	for e, v := range s.volumes.All() {
		if !first {
			s.scene.Warn(e, "the scene has another light Volume, so this one does nothing; remove one")
		} else if probes := v.Probes.Get(s.scene.Assets()); probes != s.checked {
			if s.checked = probes; probes.Len() > 0 && s.scene.Steps() == 0 && Stale(s.scene, e) {
				s.scene.Warn(e, "its baked light is stale: the level has changed since; bake it again")
			}
		}
		first = false
	}
}

func (s *subsystem) extract(f *plugin.Frame) {
	for _, v := range s.volumes.All() {
		if f.Environment.Probes = v.Probes.Get(s.scene.Assets()); v.Debug {
			drawProbes(f, f.Environment.Probes)
		}
		return
	}
}

func drawProbes(f *plugin.Frame, probes *render.ProbeVolume) {
	for i := range probes.Len() {
		at, spacing := probes.Position(i), probes.Spacing()
		if far := at.Distance(f.Camera.Position) / spacing; far > 2 && far < 14 {
			size := math32.Vec3(spacing, spacing, spacing).Scale(0.2)
			f.Models = append(f.Models, plugin.Model{Asset: library.Sphere, Matrix: math32.Mat4Compose(at, math32.Quaternion{}, size), NoShadow: true})
		}
	}
}
