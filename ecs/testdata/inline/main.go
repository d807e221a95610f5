// Command inline holds one loop of each kind, for checking how they compile.
package main

import "github.com/ingot3d/ingot/ecs"

func main() {
	w := ecs.NewWorld()
	a, b, c := ecs.Write[int8](), ecs.Read[int16](), ecs.Read[int32]()
	d, e, f := ecs.Read[int64](), ecs.Read[uint](), ecs.Read[float32]()
	loop1(ecs.NewQuery1(w, a))
	loop2(ecs.NewQuery2(w, a, b))
	loop3(ecs.NewQuery3(w, a, b, c))
	loop4(ecs.NewQuery4(w, a, b, c, d))
	loop5(ecs.NewQuery5(w, a, b, c, d, e))
	loop6(ecs.NewQuery6(w, a, b, c, d, e, f))
	track(ecs.NewTracker[int8](w), ecs.StoreOf[int16](w))
}

func loop1(q *ecs.Query1[int8]) {
	for _, r := range q.All() {
		*r++
	}
	for c := range q.Chunks() {
		c.A[0]++
	}
}

func loop2(q *ecs.Query2[int8, int16]) {
	for _, r := range q.All() {
		*r.A += int8(*r.B)
	}
	for c := range q.Chunks() {
		c.A[0] += int8(c.B[0])
	}
}

func loop3(q *ecs.Query3[int8, int16, int32]) {
	for _, r := range q.All() {
		*r.A += int8(*r.C)
	}
	for c := range q.Chunks() {
		c.A[0] += int8(c.C[0])
	}
}

func loop4(q *ecs.Query4[int8, int16, int32, int64]) {
	for _, r := range q.All() {
		*r.A += int8(*r.D)
	}
	for c := range q.Chunks() {
		c.A[0] += int8(c.D[0])
	}
}

func loop5(q *ecs.Query5[int8, int16, int32, int64, uint]) {
	for _, r := range q.All() {
		*r.A += int8(*r.E)
	}
	for c := range q.Chunks() {
		c.A[0] += int8(c.E[0])
	}
}

func loop6(q *ecs.Query6[int8, int16, int32, int64, uint, float32]) {
	for _, r := range q.All() {
		*r.A += int8(*r.F)
	}
	for c := range q.Chunks() {
		c.A[0] += int8(c.F[0])
	}
}

func track(t *ecs.Tracker[int8], s *ecs.Store[int16]) {
	for e := range t.All() {
		println(s.Has(e), s.Read(e))
	}
	for c := range t.Chunks() {
		println(c.A[0])
	}
}
