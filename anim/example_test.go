package anim_test

import (
	"fmt"
	"log"
	"os"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
)

func Example() {
	model, err := asset.Load(os.DirFS("assets"), "knight.glb", asset.Options{})
	check(err)
	skeleton, err := anim.NewSkeleton(model)
	check(err)
	player, err := anim.NewPlayer(&anim.Graph{
		Layers: []anim.Layer{{States: []anim.State{{Play: "Walking_A"}}}},
		Events: []anim.Event{{Clip: "Walking_A", Name: "footstep", Time: 0.3}},
	}, skeleton)
	check(err)
	hand, err := skeleton.Bone("hand.r")
	check(err)

	var knight anim.Playhead // one for each character
	pose := skeleton.NewPose()
	for range 60 {
		step, err := player.Advance(&knight, 1.0/60)
		check(err)
		player.Pose(pose, &knight, 1)
		fmt.Println(step.Events, pose.Matrices()[hand].Translation())
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
