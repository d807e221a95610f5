package ecs_test

import (
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func spawnUnder(t *testing.T, w *ecs.World, parent ecs.Entity, name string) ecs.Entity {
	e := w.Spawn(label{name})
	require.NoError(t, w.SetParent(e, parent))
	return e
}

// outline writes a subtree as "root(child child)".
func outline(w *ecs.World, e ecs.Entity) string {
	text, open := ecs.StoreOf[label](w).Read(e).Text, "("
	for child := range w.Children(e) {
		text, open = text+open+outline(w, child), " "
	}
	if open == " " {
		text += ")"
	}
	return text
}

func TestACycleIsAnErrorAndChangesNothing(t *testing.T) {
	w := ecs.NewWorld()
	a := spawnUnder(t, w, ecs.None, "a")
	assert.ErrorIs(t, w.SetParent(a, a), ecs.ErrCycle)
	b := spawnUnder(t, w, a, "b")
	c := spawnUnder(t, w, b, "c")
	w.OnReparent(func(_, _, _ ecs.Entity) { t.Error("nothing was reparented") })

	assert.ErrorIs(t, w.SetParent(c, c), ecs.ErrCycle)
	assert.ErrorIs(t, w.MoveBefore(b, c), ecs.ErrCycle)
	assert.EqualError(t, w.SetParent(a, c), "ecs: cannot put 1v1 under 3v1: 1v1 would be its own ancestor")
	assert.EqualError(t, w.SetParent(b, c+1), "ecs: cannot put 2v1 under 4v1: 4v1 is not alive")
	assert.Equal(t, "a(b(c))", outline(w, a))
}

func TestSiblingOrderIsKept(t *testing.T) {
	w := ecs.NewWorld()
	root := spawnUnder(t, w, ecs.None, "root")
	var kids []ecs.Entity
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		kids = append(kids, spawnUnder(t, w, root, name))
	}
	w.Destroy(kids[1])
	w.Add(kids[0], frozen{})
	spawnUnder(t, w, root, "f") // reuses b's slot
	require.NoError(t, w.SetParent(kids[2], root))
	assert.Equal(t, "root(a c d e f)", outline(w, root))
	require.NoError(t, w.MoveBefore(kids[4], kids[0]))
	assert.Equal(t, "root(e a c d f)", outline(w, root))
}

func TestDestroyCascadesChildrenFirst(t *testing.T) {
	w := ecs.NewWorld()
	top := spawnUnder(t, w, ecs.None, "top")
	a := spawnUnder(t, w, top, "a")
	spawnUnder(t, w, spawnUnder(t, w, a, "b"), "c")
	spawnUnder(t, w, a, "d")
	spawnUnder(t, w, top, "other")
	var log []string
	ecs.StoreOf[label](w).OnRemove(func(e ecs.Entity, _ *label) {
		log = append(log, outline(w, e))
		assert.ErrorIs(t, w.SetParent(e, ecs.None), ecs.ErrNotAlive)
	})
	w.Destroy(a)
	assert.Equal(t, []string{"c", "b(c)", "d", "a(b(c) d)"}, log)
	assert.Equal(t, "top(other)", outline(w, top))
	assert.Equal(t, 2, w.Len())
}

func TestAHookCannotGiveADyingEntityAChild(t *testing.T) {
	w := ecs.NewWorld()
	survivor, dying := w.Spawn(), w.Spawn(frozen{})
	var err error
	ecs.StoreOf[frozen](w).OnRemove(func(e ecs.Entity, _ *frozen) { err = w.SetParent(survivor, e) })
	w.Destroy(dying)
	assert.ErrorIs(t, err, ecs.ErrNotAlive)
	assert.Equal(t, ecs.None, w.Parent(survivor))
}

func TestAVeryDeepChainIsDestroyed(t *testing.T) {
	w, chain := populate(100_000)
	for i, e := range chain[1:] {
		require.NoError(t, w.SetParent(e, chain[i]))
	}
	w.Destroy(chain[0])
	assert.Zero(t, w.Len())
}

func TestAChildrenLoopMayChangeTheTree(t *testing.T) {
	w := ecs.NewWorld()
	root := spawnUnder(t, w, ecs.None, "root")
	a, b, c, d := spawnUnder(t, w, root, "a"), spawnUnder(t, w, root, "b"), spawnUnder(t, w, root, "c"), spawnUnder(t, w, root, "d")
	var visited []ecs.Entity
	for child := range w.Children(root) {
		if visited = append(visited, child); child == a {
			w.Destroy(a)
			require.NoError(t, w.SetParent(b, d))
			spawnUnder(t, w, root, "late")
			assert.Len(t, slices.Collect(w.Children(root)), 3)
		}
	}
	assert.Equal(t, []ecs.Entity{a, c, d}, visited)
	for child := range w.Children(root) {
		assert.Equal(t, c, child)
		break
	}
}

func TestOnReparentReportsChangesOfParentOnly(t *testing.T) {
	w := ecs.NewWorld()
	p, q, child := w.Spawn(), w.Spawn(), w.Spawn()
	sibling := spawnUnder(t, w, q, "sibling")
	var log [][3]ecs.Entity
	w.OnReparent(func(child, from, to ecs.Entity) {
		assert.Equal(t, to, w.Parent(child))
		log = append(log, [3]ecs.Entity{child, from, to})
	})
	require.NoError(t, w.SetParent(child, p))
	require.NoError(t, w.SetParent(child, p))
	require.NoError(t, w.MoveBefore(child, sibling))
	require.NoError(t, w.MoveBefore(sibling, child))
	require.NoError(t, w.SetParent(child, ecs.None))
	w.Destroy(q)
	assert.Equal(t, [][3]ecs.Entity{{child, ecs.None, p}, {child, p, q}, {child, q, ecs.None}}, log)
}

func TestDescendantsGoDepthFirstAndAllowChanges(t *testing.T) {
	w, e := populate(7)
	for _, link := range [][2]int{{1, 0}, {6, 0}, {4, 1}, {2, 1}, {5, 4}, {3, 5}} {
		require.NoError(t, w.SetParent(e[link[0]], e[link[1]]))
	}
	assert.Equal(t, []ecs.Entity{e[4], e[5], e[3], e[2]}, slices.Collect(w.Descendants(e[1])))
	assert.Empty(t, slices.Collect(w.Descendants(e[2])))
	assert.Empty(t, slices.Collect(w.Descendants(ecs.None)))

	var visited []ecs.Entity
	for below := range w.Descendants(e[0]) {
		visited = append(visited, below)
		for inner := range w.Descendants(below) {
			if inner == e[5] {
				w.Destroy(inner)
				break
			}
		}
		require.NoError(t, w.SetParent(below, ecs.None))
	}
	assert.Equal(t, []ecs.Entity{e[1], e[4], e[2], e[6]}, visited)
}
