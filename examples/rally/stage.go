package main

import (
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

var vec = math32.Vec3

const (
	columns   = 161 // of the height field, which is square
	spacing   = 1.5 // metres between its heights
	halfSize  = (columns - 1) * spacing / 2
	halfWidth = 4.5 // of the track
)

// The track is a loop about the origin. A bearing is an angle about that, and grows as the car drives.
func bearing(at math32.Vector3) float32 { return math32.Atan2(at.Z, at.X) }

func trackRadius(bearing float32) float32 { return 62 + 9*math32.Sin(3*bearing) }

// onTrack returns the point of the ground at a bearing, some metres outside the centre line.
func onTrack(bearing, outside float32) math32.Vector3 {
	sin, cos := math32.Sincos(bearing)
	r := trackRadius(bearing) + outside
	return ground(r*cos, r*sin)
}

func offTrack(at math32.Vector3) float32 {
	return math32.Abs(vec(at.X, 0, at.Z).Length() - trackRadius(bearing(at)))
}

// ground is rolling hills, rougher away from the track, in a bowl that keeps the car in.
func ground(x, z float32) math32.Vector3 {
	at := vec(x, 0, z)
	rough, rim := math32.Clamp((offTrack(at)-halfWidth)/20, 0, 1), max(0, at.Length()-85)
	at.Y = 2.2*math32.Sin(x/14)*math32.Cos(z/17) + 0.25*math32.Sin(x/3.1+z/4.3) +
		rough*(2+2*math32.Sin(x/6.5+1)*math32.Sin(z/7.5)) + min(rim*rim/45, 26)
	return at
}

func buildStage(s *scene.Scene) error {
	field, mesh := scene.HeightField{Columns: columns}, &asset.Mesh{}
	for i := range uint32(columns * columns) {
		column, row := i%columns, i/columns
		x, z := float32(column)*spacing-halfSize, float32(row)*spacing-halfSize
		at := ground(x, z)
		field.Heights = append(field.Heights, at.Y)
		mesh.Positions = append(mesh.Positions, at)
		mesh.Normals = append(mesh.Normals, ground(x, z+0.5).Sub(at).Cross(ground(x+0.5, z).Sub(at)).Normalize())
		mesh.Colors = append(mesh.Colors, groundColor(at))
		if column > 0 && row > 0 { // split as physics splits a cell
			mesh.Indices = append(mesh.Indices, i-columns-1, i-1, i-columns, i-columns, i-1, i)
		}
	}
	model, err := s.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: mesh, Material: &asset.Material{Roughness: opt.Float(1)}}))
	if err != nil {
		return err
	}
	s.Spawn(scene.Model{Asset: model})
	s.Spawn(scene.At(-halfSize, 0, -halfSize).WithScale(vec(spacing, 1, spacing)), field, scene.Collider{Shape: scene.ShapeHeightField})

	spawnScenery(s)
	s.Spawn(scene.At(6, 6, -2).LookAt(math32.Vector3{}), scene.Sun{Intensity: opt.Float(3), ShadowDistance: 70})
	s.Spawn(scene.Environment{Sky: opt.Of(math32.RGB(0.36, 0.44, 0.58)), Background: opt.Of(math32.Hex(0xa9c4de)), Fog: 0.004})
	return nil
}

func groundColor(at math32.Vector3) math32.Color4 {
	dirt, grass := vec(0.34, 0.22, 0.12), vec(0.09, 0.19, 0.04).Lerp(vec(0.2, 0.23, 0.07), math32.Clamp(at.Y/9, 0, 1))
	c := dirt.Lerp(grass, math32.Clamp((offTrack(at)-halfWidth+1)/2, 0, 1)).Scale(1 + 0.08*math32.Sin(at.X*at.Z*7))
	return math32.RGBA(c.X, c.Y, c.Z, 1)
}

// spawnScenery lines the track with barrels to knock over, and trees that do not give.
func spawnScenery(s *scene.Scene) {
	const count = 48
	for i := range count {
		bearing, side := 2*math32.Pi*float32(i)/count, float32(i%2*2-1)
		barrel := scene.Transform{Position: onTrack(bearing, side*(halfWidth+0.5)).Add(vec(0, 0.45, 0)), Scale: vec(0.65, 0.85, 0.65)}
		s.Spawn(barrel, painted(library.Cylinder, 0xe8732a), scene.Collider{Shape: scene.ShapeCylinder}, scene.Body{Mass: 20, AngularDamping: 1})

		foot := onTrack(bearing, -side*(11+float32(i*7%13)))
		s.Spawn(scene.Transform{Position: foot.Add(vec(0, 1.2, 0)), Scale: vec(0.5, 3, 0.5)}, painted(library.Cylinder, 0x5b4330), scene.Collider{})
		s.Spawn(scene.Transform{Position: foot.Add(vec(0, 4.4, 0)), Scale: vec(3.2, 4.6, 3.2)}, painted(library.Sphere, 0x35602f))
	}
}

func painted(model library.Model, rgb uint32) scene.Model {
	c := math32.Hex(rgb)
	return scene.Model{Asset: model, Tint: opt.Of(math32.RGBA(c.R, c.G, c.B, 1))}
}
