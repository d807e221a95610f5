package asset

import (
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
)

func (l *gltfLoader) readLights() error {
	for i, from := range l.file.Extensions.Punctual.Lights {
		light, err := readLight(&from)
		if err != nil {
			return fmt.Errorf("%s: %w", place("light", i, from.Name), err)
		}
		l.model.Lights = append(l.model.Lights, light)
	}
	return nil
}

func readLight(from *gltf.Light) (*Light, error) {
	kind := slices.Index([]string{LightPoint: "point", LightSpot: "spot", LightDirectional: "directional"}, from.Type)
	if kind < 0 {
		return nil, fmt.Errorf("type %.20q is none of point, spot and directional", from.Type)
	}
	c, err := numbers("color", from.Color, 1, 1, 1)
	light := &Light{Name: from.Name, Kind: LightKind(kind), Color: math32.RGB(c[0], c[1], c[2]), Intensity: max(valueOr(from.Intensity, 1), 0)}
	if light.Range = from.Range.Or(0); light.Range <= 0 || light.Kind == LightDirectional {
		light.Range = math32.Inf(1)
	}
	if light.Kind == LightSpot {
		light.OuterAngle = math32.Clamp(valueOr(from.Spot.OuterConeAngle, math.Pi/4), 0, math.Pi/2)
		light.InnerAngle = math32.Clamp(from.Spot.InnerConeAngle, 0, light.OuterAngle)
	}
	return light, err
}
