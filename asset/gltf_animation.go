package asset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/gltf"
)

func (l *gltfLoader) readAnimations() error {
	for i := range l.file.Animations {
		from := &l.file.Animations[i]
		a := &Animation{Name: from.Name}
		for j := range from.Channels {
			if err := l.readChannel(&from.Channels[j], from.Samplers, a); err != nil {
				return fmt.Errorf("%s: channel %d: %w", place("animation", i, from.Name), j, err)
			}
		}
		l.model.Animations = append(l.model.Animations, a)
	}
	return nil
}

// readChannel adds a channel to a, unless it moves nothing that a Model has.
func (l *gltfLoader) readChannel(from *gltf.Channel, samplers []gltf.AnimationSampler, a *Animation) error {
	paths := []string{PropertyPosition: "translation", PropertyRotation: "rotation", PropertyScale: "scale", PropertyWeights: "weights"}
	property := slices.Index(paths, from.Target.Path)
	if from.Target.Node == nil || property < 0 {
		return nil
	}
	node, err := gltf.At(l.model.Nodes, *from.Target.Node, "node")
	if err != nil {
		return err
	}
	if from.Sampler == nil {
		return errors.New("sampler is missing")
	}
	sampler, err := gltf.At(samplers, *from.Sampler, "sampler")
	if err != nil {
		return err
	}
	c := Channel{Node: int(*from.Target.Node), Property: Property(property)}
	width, kind := 3, "VEC3"
	switch c.Property {
	case PropertyRotation:
		width, kind = 4, "VEC4"
	case PropertyWeights:
		if width, kind = len(node.Weights), "SCALAR"; width == 0 {
			return nil
		}
	}
	if err := l.readKeys(sampler, width, kind, &c); err != nil {
		return fmt.Errorf("sampler %d: %w", *from.Sampler, err)
	}
	a.Channels = append(a.Channels, c)
	a.Duration = max(a.Duration, c.Times[len(c.Times)-1])
	return nil
}

func (l *gltfLoader) readKeys(from *gltf.AnimationSampler, width int, kind string, c *Channel) (err error) {
	names := []string{InterpolationLinear: "LINEAR", InterpolationStep: "STEP", InterpolationCubic: "CUBICSPLINE"}
	interpolation := slices.Index(names, cmp.Or(from.Interpolation, "LINEAR"))
	switch {
	case interpolation < 0:
		return fmt.Errorf("interpolation %.20q is none of LINEAR, STEP and CUBICSPLINE", from.Interpolation)
	case from.Input == nil || from.Output == nil:
		return errors.New("it needs both an input and an output")
	}
	if c.Interpolation = Interpolation(interpolation); c.Interpolation == InterpolationCubic {
		width *= 3
	}
	if c.Times, err = cached(&l.times, l.file, *from.Input, readTimes); err != nil {
		return fmt.Errorf("input: %w", err)
	}
	if c.Values, err = l.numbers(*from.Output, kind); err != nil {
		return fmt.Errorf("output: %w", err)
	}
	if int64(len(c.Values)) != int64(width)*int64(len(c.Times)) {
		return fmt.Errorf("output has %d numbers where %d keys need %d each", len(c.Values), len(c.Times), width)
	}
	return nil
}

// readTimes forgives equal times, which exporters write for a sudden jump.
func readTimes(f *gltf.File, accessor gltf.Int) ([]float32, error) {
	times, err := readFinite(f, accessor, "SCALAR")
	if err != nil {
		return nil, err
	}
	if len(times) == 0 {
		return nil, fmt.Errorf("accessor %d has no keys", accessor)
	}
	for i := 1; i < len(times); i++ {
		if times[i] < times[i-1] {
			return nil, fmt.Errorf("accessor %d: key %d goes back in time, from %v to %v", accessor, i, times[i-1], times[i])
		}
	}
	return times, nil
}

// typedAccessor is an accessor and the type that its user expects.
type typedAccessor struct {
	index gltf.Int
	kind  string
}

// numbers is readFinite, done once for each accessor.
func (l *gltfLoader) numbers(accessor gltf.Int, kind string) (values []float32, err error) {
	key := typedAccessor{accessor, kind}
	values, ok := l.arrays[key]
	if !ok {
		values, err = readFinite(l.file, accessor, kind)
		l.arrays[key] = values
	}
	return values, err
}

func readFinite(f *gltf.File, accessor gltf.Int, kind string) ([]float32, error) {
	values, err := f.Numbers(accessor, kind)
	return values, cmp.Or(err, checkFinite(values, accessor))
}

func checkFinite(values []float32, accessor gltf.Int) error {
	for i, v := range values {
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			return fmt.Errorf("accessor %d: number %d is %v, which is not finite", accessor, i, v)
		}
	}
	return nil
}
