package baked

import (
	"context"
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/lightbake"
)

// Options describes a bake.
type Options struct {
	// File is the .probes file to write, as the scene's library finds it. With none, the bake lasts only as long as the scene.
	File string
	// Progress, if set, is called as work is done, on any goroutine but one at a time.
	Progress func(done, total int)
}

// Bake works out the scene's indirect light on all processors, by the settings of an entity's [Volume], and gives it to that.
// After an error, such as that of a cancelled ctx, neither the scene nor the file has changed.
func Bake(ctx context.Context, s *scene.Scene, volume ecs.Entity, o Options) error {
	level, options, err := Gather(s, volume)
	if err != nil {
		return err
	}
	options.Progress = o.Progress
	probes, err := lightbake.Bake(ctx, level, options)
	if err != nil {
		return fmt.Errorf("entity %s: %w", s.Describe(volume), err)
	}
	handle, err := Keep(s, probes, o.File)
	if err == nil {
		scene.Edit[Volume](s, volume).Probes = handle
	}
	return err
}

// Keep returns a handle for the result of [lightbake.Bake], which the scene owns. Unless file is empty, it writes the bake there,
// and volumes that have that file already show the new light.
func Keep(s *scene.Scene, probes *render.ProbeVolume, file string) (h Probes, err error) {
	assets := s.Assets()
	if file == "" {
		h, err = library.Add(assets, probes)
	} else if err = assets.WriteFile(file, probes.Encode()); err == nil {
		h, err = library.Load[Probes](assets, library.Source{Path: file})
	}
	if err != nil {
		return 0, err
	}
	if s.Own(h); file != "" {
		err = assets.Reload(h)
	}
	return h, err
}

// Stale reports whether an entity's [Volume] has no bake, or one of a level or of settings that have changed since.
// It reads each of the level's meshes and images once.
func Stale(s *scene.Scene, volume ecs.Entity) bool {
	level, options, err := Gather(s, volume)
	settings, _ := scene.Get[Volume](s, volume)
	return err != nil || lightbake.Stale(settings.Probes.Get(s.Assets()), level, options)
}
