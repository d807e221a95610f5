package game

import (
	"math/rand/v2"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// In metres. The pitch runs along Z.
const (
	halfWidth, halfLength = 20, 30
	corner                = 7 // cut from each side, so that the ball does not lodge
	halfGoal              = 7
	goalHeight, goalDepth = 5, 5
	ceiling               = 16
	apron                 = 4 // between the boards and the stands
)

func buildStadium(s *scene.Scene, w *workshop) {
	var ground, stands shape
	solid(s, scene.At(0, -2, 0), vec(100, 4, 100), 0.6)
	solid(s, scene.At(0, ceiling+2, 0), vec(100, 4, 100), 0)
	mow(&ground)
	seatCrowd(&stands)
	for team := range Team(2) {
		buildEnd(s, &stands, team)
		mark(&ground, team.end())
	}
	s.Spawn(scene.Model{Asset: w.model(&ground, 1), NoShadow: true})
	s.Spawn(scene.Model{Asset: w.model(&stands, 0.9)})
	s.Spawn(scene.At(4, 9, 2).LookAt(vec(0, 0, 0)), scene.Sun{Intensity: opt.Float(2.6), ShadowDistance: 70})
	s.Spawn(scene.Environment{Sky: opt.Of(math32.RGB(0.3, 0.34, 0.5)), Background: opt.Of(math32.Hex(0x27335e)), Fog: 0.004, Bloom: 0.07})
}

func solid(s *scene.Scene, place scene.Transform, size math32.Vector3, friction float32) {
	s.Spawn(place, scene.Collider{Shape: scene.ShapeBox, Size: size, Surface: physics.Surface{Friction: opt.Float(friction)}})
}

// buildEnd makes a team's half: its walls, which are unseen above their boards, and its goal.
func buildEnd(s *scene.Scene, net *shape, team Team) {
	end, color := team.end(), teamColors[team]
	glowing := scene.Model{Asset: library.Box, Tint: opt.Of(color.Alpha(1)), Glow: color.Scale(3), NoShadow: true}
	board := scene.Model{Asset: library.Box, Tint: opt.Of(color.Scale(0.3).Alpha(1))}
	outline := [...][2]float32{
		{halfWidth, 0}, {halfWidth, halfLength - corner}, {halfWidth - corner, halfLength}, {halfGoal, halfLength},
		{halfGoal, halfLength + goalDepth}, {0, halfLength + goalDepth},
	}
	for _, side := range []float32{-1, 1} {
		for i := range len(outline) - 1 {
			from, to := vec(side*outline[i][0], 0, end*outline[i][1]), vec(side*outline[i+1][0], 0, end*outline[i+1][1])
			length, out := from.Distance(to), vec(0, side*end, 0).Cross(level(to.Sub(from)))
			slab := func(thickness, y float32) scene.Transform {
				middle := from.Lerp(to, 0.5).AddScaled(out, thickness/2).Add(vec(0, y, 0))
				return scene.Transform{Position: middle}.LookAt(middle.Add(out))
			}
			solid(s, slab(3, ceiling/2), vec(length, ceiling, 3), 0.05)
			if i < 3 {
				s.Spawn(slab(0.3, 0.6).WithScale(vec(length, 1.2, 0.3)), board)
				s.Spawn(slab(0.3, 1.26).WithScale(vec(length, 0.12, 0.3)), glowing)
			}
		}
		s.Spawn(scene.At(side*halfGoal, goalHeight/2.0, end*halfLength).WithScale(vec(0.4, goalHeight, 0.4)), glowing)
	}
	s.Spawn(scene.At(0, goalHeight, end*halfLength).WithScale(vec(2*halfGoal+0.4, 0.4, 0.4)), glowing)
	middle, back := end*(halfLength+goalDepth/2.0), end*(halfLength+goalDepth)
	solid(s, scene.At(0, (ceiling+goalHeight)/2.0, middle), vec(2*halfGoal, ceiling-goalHeight, goalDepth), 0.05)

	const cord, white = 0.05, 0xe8ecf4
	for x := float32(-halfGoal); x <= halfGoal; x++ {
		net.box(vec(x, goalHeight/2.0, back), vec(cord, goalHeight, cord), white)
		net.box(vec(x, goalHeight, middle), vec(cord, cord, goalDepth), white)
	}
	for i := float32(1); i <= goalHeight; i++ { // the goal is as deep as it is high
		net.box(vec(0, i, back), vec(2*halfGoal, cord, cord), white)
		net.box(vec(0, goalHeight, end*(halfLength+i)), vec(2*halfGoal, cord, cord), white)
		for _, x := range []float32{-halfGoal, halfGoal} {
			net.box(vec(x, i, middle), vec(cord, cord, goalDepth), white)
			net.box(vec(x, goalHeight/2.0, end*(halfLength+i)), vec(cord, goalHeight, cord), white)
		}
	}
}

func mow(ground *shape) {
	for i := range 16 {
		z := float32(5*i) - 37.5
		ground.stripe(vec(-30, 0, z), vec(30, 0, z), 5, [2]uint32{0x3f8a3c, 0x347a35}[i%2])
	}
}

// mark paints the lines of one half.
func mark(ground *shape, end float32) {
	const width, white, segments = 0.24, 0xe6efe4, 24
	at := func(x, z float32) math32.Vector3 { return vec(x, 0.02, end*z) }
	ground.stripe(at(0, 0), at(end*halfWidth, 0), width, white)
	ground.stripe(at(-halfGoal, halfLength), at(halfGoal, halfLength), width, white)
	ground.stripe(at(-10-width/2, halfLength-8), at(10+width/2, halfLength-8), width, white)
	ground.stripe(at(-10, halfLength-8), at(-10, halfLength), width, white)
	ground.stripe(at(10, halfLength-8), at(10, halfLength), width, white)
	circle := func(i int) math32.Vector3 {
		sin, cos := math32.Sincos(math32.Pi * float32(i) / segments)
		return at(6*cos, 6*sin)
	}
	for i := range segments {
		ground.stripe(circle(i), circle(i+1), width, white)
	}
}

// seatCrowd builds four stands, where each side's supporters mostly keep to its end.
func seatCrowd(stands *shape) {
	const rows, depth, rise = 7, 1.4, 1.1
	random := rand.New(rand.NewPCG(1, 2))
	shirts := [2][4]uint32{{0x2a7bff, 0x1c4fb0, 0x7db2ff, 0xe8e8e8}, {0xff7a1a, 0xb84e10, 0xffb866, 0xe8e8e8}}
	fan := func(at math32.Vector3) {
		team := scorerAt(vec(0, 0, 24*random.Float32()-12-at.Z))
		if height := 0.6 + random.Float32()/3; random.IntN(5) > 0 {
			stands.box(at.Add(vec(0, height/2, 0)), vec(0.6, height, 0.6), shirts[team][random.IntN(4)])
			stands.box(at.Add(vec(0, height+0.2, 0)), vec(0.34, 0.36, 0.34), [3]uint32{0xe8b995, 0xb07a52, 0x6b4630}[random.IntN(3)])
		}
	}
	for row := range rows {
		out, top := apron+1+depth*float32(row), 1.5+rise*float32(row)
		x, z := halfWidth+out, halfLength+goalDepth+out
		for _, side := range []float32{-1, 1} {
			stands.box(vec(side*x, top/2, 0), vec(depth, top, 2*z+depth), 0x3b4256)
			stands.box(vec(0, top/2, side*z), vec(2*x-depth, top, depth), 0x3b4256)
			for along := 1 - z; along < z; along += 1.3 {
				fan(vec(side*x, top, along))
			}
			for along := 1 - x; along < x-1; along += 1.3 {
				fan(vec(along, top, side*z))
			}
		}
	}
}
