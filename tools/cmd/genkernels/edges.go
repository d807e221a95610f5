package main

import "github.com/ingot3d/ingot/tools/cmd/genkernels/internal/simd"

func edgeKernel(l *simd.Layout) *kernel {
	return simd.Define(l, "CrossEdges", "EdgeBlock", "keeps for each edge the ridge that best separates it, as collide's crossEdges has it.", crossEdges)
}

func crossEdges(k *kernel) {
	k.Shares("Ridges")
	edge := k.Record("Edges", "ID")
	left, right, from := loadVec(edge, "Left"), loadVec(edge, "Right"), loadVec(edge, "From")
	best, which, zero := k.Load("Best"), k.Load("Ridge"), k.Const(0)
	for i := range 3 {
		ridge := at("Ridges", i)
		along := paramVec(k, ridge+".Along")
		l, r := left.dot(along), right.dot(along)
		outward := left.scale(r.Abs()).addScaled(right, l.Abs())
		lengthSq, gap := outward.dot(outward), outward.dot(paramVec(k, ridge+".From").sub(from))
		turned := outward.dot(paramVec(k, ridge+".Left")).Min(outward.dot(paramVec(k, ridge+".Right"))).Less(zero)
		gap = turned.Select(k.Const(-unreached), gap.Mul(gap.Abs()).Div(lengthSq))
		better := l.Mul(r).Less(zero).And(along.dot(along).Times(1e-6).Less(lengthSq)).And(best.Less(gap))
		best, which = better.Select(gap, best), better.Select(k.Param("First").Add(k.Const(float32(i))), which)
	}
	k.Store("Best", best)
	k.Store("Ridge", which)
}
