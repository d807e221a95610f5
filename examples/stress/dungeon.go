package main

import (
	"context"
	"math"
	"path/filepath"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/baked"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

const (
	tileSide, wallHeight = 4, 4 // metres
	roomTiles            = 4    // along a side
	roomSide             = roomTiles * tileSide
	torchesInRoom        = 8
	probeSpacing         = 1 // metres
	probeRays            = 256
	torchRange           = 9 // metres
)

// dungeonOptions says what the dungeon is made of, and how it is lit.
type dungeonOptions struct {
	kit                        string // a folder of KayKit's dungeon pieces; "" means boxes
	shadows, occlusion, probes bool
}

// piece is a model of the kit, and the box that stands in for it.
type piece struct {
	file         string
	center, size math32.Vector3
}

var (
	floorPiece  = piece{"floor_tile_large", math32.Vec3(0, -0.1, 0), math32.Vec3(tileSide, 0.2, tileSide)}
	wallPiece   = piece{"wall", math32.Vec3(0, 2, 0), math32.Vec3(tileSide, wallHeight, 1)}
	gatePiece   = piece{"wall_open_scaffold", math32.Vec3(0, 3.7, 0), math32.Vec3(tileSide, 0.6, 1)}
	pillarPiece = piece{"pillar", math32.Vec3(0, 2, 0), math32.Vec3(1.2, wallHeight, 1.2)}
	torchPiece  = piece{"torch_mounted", math32.Vec3(0, 0.1, 0.2), math32.Vec3(0.15, 0.8, 0.4)}
	furniture   = [...]piece{
		{"barrel_large", math32.Vec3(0, 1, 0), math32.Vec3(1.5, 2, 1.5)},
		{"table_long_decorated_A", math32.Vec3(0, 0.5, 0), math32.Vec3(2, 1, 4)},
		{"crates_stacked", math32.Vec3(0, 1, 0), math32.Vec3(2, 2, 2)},
		{"keg", math32.Vec3(0, 0.9, 0), math32.Vec3(1.6, 1.8, 1.8)},
		{"chair", math32.Vec3(0, 0.4, 0), math32.Vec3(0.7, 0.8, 0.7)},
	}
)

// mason places pieces, and keeps the first error.
type mason struct {
	dungeonOptions
	engine *engine.Engine
	err    error
}

// fillDungeon joins rooms of eight torches by open gates, in a square. The camera looks across them from a corner.
func fillDungeon(e *engine.Engine, l load) error {
	if l.dungeon.probes {
		if err := e.Use(baked.Plugin()); err != nil {
			return err
		}
	}
	m, s := mason{dungeonOptions: l.dungeon, engine: e}, e.Scene()
	air := scene.Environment{Background: opt.Of(math32.Color{}), Sky: opt.Of(math32.RGB(0.1, 0.11, 0.15)), Ground: opt.Of(math32.RGB(0.1, 0.08, 0.06))}
	if m.occlusion {
		air.Occlusion = 1
	}
	s.Spawn(air)
	s.Spawn(scene.Sun{Intensity: opt.Float(0), NoShadow: true})
	s.Spawn(scene.At(-6, 1.7, -3).LookAt(math32.Vec3(roomSide, 1.5, 9)), scene.Camera{Far: 200})
	rooms := (l.count-1)/torchesInRoom + 1
	across := int(math.Ceil(math.Sqrt(float64(rooms))))
	for i := 0; i < rooms && m.err == nil; i++ {
		x, z := i%across, i/across
		neighbors := [4]bool{z > 0, x > 0, i+across < rooms, x+1 < across && i+1 < rooms}
		m.room(math32.Vec3(float32(x), 0, float32(z)).Scale(roomSide), neighbors, min(l.count-i*torchesInRoom, torchesInRoom), i)
	}
	if m.err != nil || !m.probes {
		return m.err
	}
	return baked.Bake(context.Background(), s, s.Spawn(baked.Volume{Spacing: probeSpacing, Rays: probeRays}), baked.Options{})
}

func yaw(radians float32) math32.Quaternion {
	return math32.QuatAxisAngle(math32.Vec3(0, 1, 0), radians)
}

// room takes its sides in the order -Z, -X, +Z and +X. A wall between two rooms is the later one's.
func (m *mason) room(center math32.Vector3, neighbors [4]bool, torches, number int) {
	along := func(tile int) float32 { return (float32(tile) - (roomTiles-1)/2.0) * tileSide }
	for i := range roomTiles * roomTiles {
		at := center.Add(math32.Vec3(along(i%roomTiles), 0, along(i/roomTiles)))
		m.place(floorPiece, at, yaw(0))
		m.place(floorPiece, at.Add(math32.Vec3(0, wallHeight, 0)), math32.QuatAxisAngle(math32.Vec3(1, 0, 0), math.Pi))
	}
	for side, shared := range neighbors {
		turn := yaw(float32(side) * math.Pi / 2)
		at := func(x, y, fromWall float32) math32.Vector3 {
			return center.Add(turn.Rotate(math32.Vec3(x, y, fromWall-roomSide/2)))
		}
		for tile := 0; tile < roomTiles && (side < 2 || !shared); tile++ {
			if shared && tile > 0 && tile < roomTiles-1 {
				m.place(gatePiece, at(along(tile), 0, 0), turn)
			} else {
				m.place(wallPiece, at(along(tile), 0, 0), turn)
			}
		}
		for _, x := range [...]float32{-4.8, 4.8} {
			if torches--; torches >= 0 {
				m.place(torchPiece, at(x, 2.2, 0.3), turn)
				m.engine.Scene().Spawn(scene.Transform{Position: at(x, 3.1, 1)}, m.flame())
			}
		}
		m.place(furniture[(number+side+2)%len(furniture)], at(6, 0, 2), turn)
	}
	m.place(pillarPiece, center.Add(math32.Vec3(-1, 0, 3.5)), yaw(0))
	m.place(furniture[1], center.Add(math32.Vec3(1, 0, -3)), yaw(math.Pi/2))
	m.place(furniture[4], center.Add(math32.Vec3(-2, 0, -2.6)), yaw(0.4))
}

func (m *mason) flame() scene.PointLight {
	return scene.PointLight{Color: opt.Of(math32.RGB(1, 0.6, 0.3)), Intensity: opt.Float(12), Range: torchRange, Shadow: m.shadows}
}

func (m *mason) place(p piece, at math32.Vector3, turn math32.Quaternion) {
	where, model := scene.Transform{Position: at, Rotation: turn}, scene.Model{Asset: library.Box}
	if m.kit == "" {
		where.Position, where.Scale, model.Tint = at.Add(turn.Rotate(p.center)), p.size, opt.Of(math32.RGBA(0.3, 0.3, 0.3, 1))
	} else if m.err == nil {
		model.Asset, m.err = m.engine.Assets().LoadModel(filepath.Join(m.kit, p.file+".gltf.glb"))
	}
	m.engine.Scene().Spawn(where, model)
}
