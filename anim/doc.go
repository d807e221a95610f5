// Package anim plays skeletal animation: it samples and blends clips, runs graphs of blend spaces,
// layers and state machines, reports events and root motion, and solves inverse kinematics.
//
//	skeleton, err := anim.NewSkeleton(model)
//	walk, err := skeleton.NewClip("Walk")
//	pose := skeleton.NewPose()
//	pose.Sample(walk, 0.25)
//	matrices := pose.Matrices()
//
// It needs no GPU or engine. The same calls give the same bits on amd64 and arm64, with or without SIMD.
package anim
