package asset

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/ingot3d/ingot/asset/internal/surface"
	"github.com/ingot3d/ingot/math32"
)

// lodName allows for the ending that Blender gives to a copy.
var lodName = regexp.MustCompile(`(?i)^(.*)_LOD(\d{1,2})(\.\d+)?$`)

// splitLODName returns what the names of all the levels of one thing have in common.
func splitLODName(name string) (stem string, level int, ok bool) {
	parts := lodName.FindStringSubmatch(name)
	if parts == nil {
		return "", 0, false
	}
	level, _ = strconv.Atoi(parts[2])
	return parts[1] + parts[3], level, true
}

// lodGroup is nodes that show one thing.
type lodGroup struct {
	finest  int
	coarser []int
	named   bool // it is known only by their names, which may mislead
}

// lodPart is a primitive of triangles in the tree of one level.
type lodPart struct {
	Primitive
	node   *Node
	matrix math32.Matrix4 // to the space of the level's parent
	done   bool           // its mesh got levels through another node
}

// lodReader makes the meshes of coarser nodes into the LODs of the finest, and takes those nodes out of the scenes.
type lodReader struct {
	*gltfLoader

	animated, joints, detached []bool // by node
}

func (l *gltfLoader) readLODs() error {
	groups := l.extensionGroups()
	if !l.keepLODNodes {
		groups = append(groups, l.namedGroups()...)
	}
	if len(groups) == 0 {
		return nil
	}
	n := len(l.model.Nodes)
	r := lodReader{l, make([]bool, n), make([]bool, n), make([]bool, n)}
	for _, a := range l.model.Animations {
		for i := range a.Channels {
			r.animated[a.Channels[i].Node] = true
		}
	}
	for _, skin := range l.model.Skins {
		for _, joint := range skin.Joints {
			r.joints[joint] = true
		}
	}
	for _, g := range groups {
		if err := r.readGroup(g); err != nil {
			return fmt.Errorf("%s: %w", r.place(g.finest), err)
		}
	}
	isDetached := func(node int) bool { return r.detached[node] }
	for i := range l.model.Nodes {
		l.model.Nodes[i].Children = slices.DeleteFunc(l.model.Nodes[i].Children, isDetached)
	}
	for i := range l.model.Scenes {
		l.model.Scenes[i].Roots = slices.DeleteFunc(l.model.Scenes[i].Roots, isDetached)
	}
	return nil
}

func (r *lodReader) place(node int) string { return place("node", node, r.model.Nodes[node].Name) }

func (l *gltfLoader) extensionGroups() (groups []lodGroup) {
	for i := range l.file.Nodes {
		from := &l.file.Nodes[i]
		switch coarser, err := l.nodeList(from.Extensions.LOD.IDs); {
		case err != nil || from.Extensions.LOD.Malformed || slices.Contains(coarser, i):
			l.model.warn("%s: MSFT_lod is ignored, since its ids are not a list of other nodes", place("node", i, from.Name))
		case len(coarser) > 0:
			groups = append(groups, lodGroup{finest: i, coarser: coarser})
		}
	}
	return groups
}

// namedGroups finds siblings called X_LOD0, X_LOD1 and so on.
func (l *gltfLoader) namedGroups() (groups []lodGroup) {
	type member struct{ level, node int }
	among := func(siblings []int) {
		var stems []string
		byStem := map[string][]member{}
		for _, node := range siblings {
			if stem, level, ok := splitLODName(l.model.Nodes[node].Name); ok {
				if byStem[stem] == nil {
					stems = append(stems, stem)
				}
				byStem[stem] = append(byStem[stem], member{level, node})
			}
		}
		for _, stem := range stems {
			members := byStem[stem]
			slices.SortStableFunc(members, func(a, b member) int { return a.level - b.level })
			g := lodGroup{finest: members[0].node, named: true}
			for i, m := range members[1:] {
				if m.level == members[i].level {
					l.model.warn("%s: another node beside it has the same level of detail, so all of them are drawn; give each thing a parent or a name of its own",
						place("node", m.node, l.model.Nodes[m.node].Name))
					g.coarser = nil
					break
				}
				g.coarser = append(g.coarser, m.node)
			}
			if members[0].level == 0 && len(g.coarser) > 0 && len(l.file.Nodes[g.finest].Extensions.LOD.IDs) == 0 {
				groups = append(groups, g)
			}
		}
	}
	for _, scene := range l.model.Scenes {
		among(scene.Roots)
	}
	for i := range l.model.Nodes {
		among(l.model.Nodes[i].Children)
	}
	return groups
}

// lodTree is what a node and those below it have.
type lodTree struct {
	parts    []lodPart
	surface  surface.Mesh
	animated bool
	hasMore  bool // than triangles
}

func (r *lodReader) tree(root int) (t lodTree, err error) {
	var visit func(i int, parent math32.Matrix4) error
	visit = func(i int, parent math32.Matrix4) error {
		node := &r.model.Nodes[i]
		matrix := parent.Mul(node.Matrix())
		t.animated = t.animated || r.animated[i]
		t.hasMore = t.hasMore || r.joints[i] || node.Light != nil || node.Camera != nil || len(node.Instances) > 0
		const nodeBytes = 256 // groups may nest, so the walk itself is charged for
		if err := r.budget.Expand(nodeBytes * int64(1+len(node.Primitives))); err != nil {
			return err
		}
		for _, p := range node.Primitives {
			if p.Mesh.Topology != Triangles {
				t.hasMore = true
				continue
			}
			if err := r.budget.Expand(2 * p.Mesh.geometryBytes()); err != nil {
				return err
			}
			part := lodPart{p, node, matrix, len(p.Mesh.LODs) > 0}
			if node.Skinned(p.Mesh) {
				part.matrix = math32.Mat4Identity()
			}
			t.parts = append(t.parts, part)
			addSurface(&t.surface, p.Mesh, part.matrix)
		}
		for _, child := range node.Children {
			if err := visit(child, matrix); err != nil {
				return err
			}
		}
		return nil
	}
	err = visit(root, math32.Mat4Identity())
	return t, err
}

func (r *lodReader) readGroup(g lodGroup) error {
	if r.detached[g.finest] {
		return nil
	}
	if r.isRepeat(g) {
		for _, node := range g.coarser {
			r.detached[node] = true
		}
		return nil
	}
	fine, err := r.tree(g.finest)
	if err != nil || len(fine.parts) == 0 {
		return err
	}
	done := !slices.ContainsFunc(fine.parts, func(p lodPart) bool { return !p.done })
	for _, node := range g.coarser {
		coarse, err := r.tree(node)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(coarse.parts, func(p lodPart) bool { return p.node == fine.parts[0].node }) {
			r.model.warn("%s cannot be a level of detail of %s, since one is inside the other", r.place(node), r.place(g.finest))
			continue
		}
		if reason := fine.differsFrom(&coarse); g.named && reason != "" {
			r.model.warn("%s is drawn as well as %s, and not as a level of detail, since %s", r.place(node), r.place(g.finest), reason)
			continue
		}
		if r.detached[node] = true; done || len(coarse.parts) == 0 {
			continue
		}
		levels, err := fine.match(&coarse)
		if err != nil {
			r.model.warn("%s is left out as a level of detail of %s: %v", r.place(node), r.place(g.finest), err)
			continue
		}
		distance, err := measureLevel(r.progress.ctx, fine.surface, coarse.surface, r.workers)
		if err != nil {
			return err
		}
		if err := fine.addLevel(levels, distance); err != nil {
			r.model.warn("%s is left out as a level of detail of %s: %v", r.place(node), r.place(g.finest), err)
		}
	}
	return nil
}

// isRepeat spares the work for the usual copy of a group that has been read: single nodes in one place.
func (r *lodReader) isRepeat(g lodGroup) bool {
	fine := &r.model.Nodes[g.finest]
	if len(fine.Children) > 0 || len(fine.Primitives) == 0 || slices.ContainsFunc(fine.Primitives, func(p Primitive) bool { return len(p.Mesh.LODs) == 0 }) {
		return false
	}
	return !slices.ContainsFunc(g.coarser, func(i int) bool {
		n := &r.model.Nodes[i]
		return len(n.Children) > 0 || n.Light != nil || n.Camera != nil || len(n.Instances) > 0 || r.joints[i] || r.animated[i] || n.Matrix() != fine.Matrix()
	})
}

// differsFrom says why another tree cannot be a mere stand-in for this one, or returns "".
func (t *lodTree) differsFrom(coarse *lodTree) string {
	switch {
	case coarse.hasMore:
		return "it has more than triangles in it"
	case coarse.animated && !t.animated:
		return "it is animated by itself"
	case len(coarse.parts) == 0:
		return ""
	}
	center, size := t.surface.Bounds()
	if other, _ := coarse.surface.Bounds(); !(other.Sub(center).Length() <= size/4) {
		return "they are not in the same place"
	}
	return ""
}

// match returns, for each part, the mesh of the coarser tree that has its material, in its own space, or nil if there is none.
func (t *lodTree) match(coarse *lodTree) ([]*Mesh, error) {
	unmatched := map[*Material][]int{}
	for i, p := range t.parts {
		unmatched[p.Material] = append(unmatched[p.Material], i)
	}
	levels := make([]*Mesh, len(t.parts))
	for _, c := range coarse.parts {
		if len(unmatched[c.Material]) == 0 {
			name := cmp.Or(c.Material, &Material{}).Name
			return nil, fmt.Errorf("the finest level has no mesh with its %s; give all levels the same materials", label("material", name))
		}
		i := unmatched[c.Material][0]
		p := t.parts[i]
		levels[i], unmatched[c.Material] = c.Mesh, unmatched[c.Material][1:]
		if p.node.Skinned(p.Mesh) != c.node.Skinned(c.Mesh) || p.node.Skinned(p.Mesh) && !sameSkin(p.node.Skin, c.node.Skin) {
			return nil, errors.New("their skins differ; bind all levels to one skeleton")
		}
		if p.matrix != c.matrix {
			into, okFine := p.matrix.Inverse()
			back, okCoarse := c.matrix.Inverse()
			if !okFine || !okCoarse {
				return nil, errors.New("one of them has a scale of 0")
			}
			levels[i] = c.Mesh.transformed(into.Mul(c.matrix), back.Mul(p.matrix))
		}
		if err := cmp.Or(p.Mesh.checkLevel(levels[i]), levels[i].validate()); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(t.surface.Points, isWild) || slices.ContainsFunc(coarse.surface.Points, isWild) {
		return nil, errors.New("its vertices are beyond the range of 32-bit numbers; check the scales")
	}
	return levels, nil
}

func isWild(p surface.Vec) bool { return !p.Narrow().IsFinite() }

func sameSkin(a, b *Skin) bool {
	return a == b || slices.Equal(a.Joints, b.Joints) && slices.Equal(a.InverseBind, b.InverseBind)
}

// addLevel gives all parts one error, so that they change together, or else changes none.
func (t *lodTree) addLevel(levels []*Mesh, distance float32) error {
	grown := map[*Mesh]*Mesh{}
	for i, p := range t.parts {
		if p.done || grown[p.Mesh] != nil { // as the four wheels of a cart are one mesh
			continue
		}
		m := new(*p.Mesh)
		local := m.aboveLastError(distance / largestScale(p.matrix))
		if levels[i] != nil {
			m.appendLevel(levels[i], local)
		} else { // a triangle with no area draws nothing
			m.LODs = append(slices.Clip(m.LODs), LOD{slices.Repeat(m.Indices[:1], 3), local})
		}
		if err := m.validateLODs(); err != nil {
			return err
		}
		grown[p.Mesh] = m
	}
	for mesh, m := range grown {
		*mesh = *m
	}
	return nil
}
