package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// fillCrowd stands characters a metre apart, each at its own time in one clip. The camera
// sees all that are asked to be in view, and the rest are far behind it.
func fillCrowd(e *engine.Engine, l load) error {
	data, clip, err := character(l.model, l.clip)
	if err != nil {
		return err
	}
	model, err := e.Assets().AddModel(data)
	if err != nil {
		return err
	}
	s, shown, random := e.Scene(), min(cmp.Or(l.inView, l.count), l.count), rand.New(rand.NewPCG(5, 6))
	side := int(math32.Sqrt(float32(shown-1))) + 1
	width, scale := float32(side), 1.2/data.Bounds().Size().MaxComponent()
	s.Spawn(scene.At(0, 0.5*width+1, 0.75*width+1).LookAt(math32.Vec3(0, 0, 0.1*width)), scene.Camera{})
	s.Spawn(scene.At(3, 6, 2).LookAt(math32.Vector3{}), scene.Sun{ShadowDistance: 2*width + 4})
	s.Spawn(scene.Transform{Position: math32.Vec3(0, -0.5, 0), Scale: math32.Vec3(width+2, 1, width+2)},
		scene.Model{Asset: library.Box, Tint: opt.Of(math32.RGBA(0.2, 0.3, 0.15, 1)), NoShadow: true})
	for i := range l.count {
		at := math32.Vec3(float32(i%side)-(width-1)/2, 0, float32(i/side)-(width-1)/2)
		if i >= shown {
			at.Z += 10*width + 50
		}
		turn := math32.QuatAxisAngle(math32.Vec3(0, 1, 0), 0.5+0.5*random.Float32())
		s.Spawn(scene.Transform{Position: at, Rotation: turn, Scale: math32.Vec3(scale, scale, scale)}, scene.Model{Asset: model},
			scene.Animator{Playback: scene.Playback{Clip: cmp.Or(l.clip, "0"), Time: clip.Duration * random.Float32()}})
	}
	return nil
}

// character returns a file's model, or with no file a worm, and its clip of that name, or with no name its first.
func character(file, name string) (model *asset.Model, clip *asset.Animation, err error) {
	if model = worm(); file != "" {
		if model, err = asset.Load(os.DirFS(filepath.Dir(file)), filepath.Base(file), asset.Options{}); err != nil {
			return nil, nil, err
		}
	}
	var names []string
	for _, clip := range model.Animations {
		if names = append(names, clip.Name); name == "" || clip.Name == name {
			return model, clip, nil
		}
	}
	return nil, nil, fmt.Errorf("%s has no clip %q; it has %q", cmp.Or(file, "the model"), name, names)
}
