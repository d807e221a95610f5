package rigid

import (
	"cmp"
	"encoding/binary"
	"errors"
	"math/bits"
	"reflect"
	"slices"
	"weak"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// savedBodies is the saved form of what a scene knows of its bodies and joints. It is taken after a sync,
// when nothing waits but what is for the next step.
type savedBodies struct {
	Records  []savedRecord
	Parts    []part       // of each record in turn
	Numbered []ecs.Entity // likewise
	Joints   []savedJoint // in order of entity
	Requests []listenRequest

	Jumpers, Resized, Rezeroed []ecs.Entity

	Steps    uint64
	Nested   int
	Reloaded uint64 `ecs:"transient"` // which counts in one process
}

type savedRecord struct {
	recordState
	partCount, numberedCount int
}

type savedJoint struct {
	entity ecs.Entity
	jointRecord
}

// hash covers which entity has which body and joint. The rest repeats components and physics, which have their own.
func (l *savedBodies) hash() uint64 {
	sum := l.Steps
	add := func(e ecs.Entity, handle uint64) {
		sum = bits.RotateLeft64((sum^uint64(e))*0x9e3779b97f4a7c15, 29) + handle
	}
	for i := range l.Records {
		add(l.Records[i].entity, uint64(l.Records[i].handle))
	}
	for i := range l.Joints {
		add(l.Joints[i].entity, uint64(l.Joints[i].handle))
	}
	return sum
}

// attach puts physics in the world's snapshots.
func (b *Bodies) attach() error {
	b.world.BeforeSave(func() { b.refused = b.Sync() })
	b.world.AfterRestore(b.forgetChanges)
	names := physics.ShapeNames{Name: b.shapeName, Find: b.findShape}
	return errors.Join(
		ecs.Attach(b.world, "ingot.physics", ecs.Attachment[physics.Snapshot]{
			Save:    b.physics.Save,
			Restore: func(from *physics.Snapshot) { b.refused = b.physics.Restore(from) },
			Hash:    (*physics.Snapshot).Hash,
			Append:  func(data []byte, s *physics.Snapshot) ([]byte, error) { return s.AppendWith(data, names) },
			Decode:  func(data []byte, s *physics.Snapshot) error { return s.UnmarshalWith(data, names) },
		}),
		ecs.Attach(b.world, "ingot.bodies", ecs.Attachment[savedBodies]{Save: b.save, Restore: b.restore, Hash: (*savedBodies).hash}),
	)
}

func (b *Bodies) save(l *savedBodies) {
	l.Records = slices.Grow(l.Records[:0], len(b.all))[:len(b.all)]
	l.Parts, l.Numbered, l.Joints = l.Parts[:0], l.Numbered[:0], l.Joints[:0]
	for i, r := range b.all {
		saved := &l.Records[i]
		saved.recordState, saved.partCount, saved.numberedCount = r.recordState, len(r.parts), len(r.numbered)
		l.Parts, l.Numbered = append(l.Parts, r.parts...), append(l.Numbered, r.numbered...)
	}
	for e, c := range b.joints.links {
		l.Joints = append(l.Joints, savedJoint{e, *c})
	}
	slices.SortFunc(l.Joints, func(a, b savedJoint) int { return cmp.Compare(a.entity, b.entity) })
	l.Requests = append(l.Requests[:0], b.requests...)
	l.Jumpers = append(l.Jumpers[:0], b.jumpers...)
	l.Resized = append(l.Resized[:0], b.resized...)
	l.Rezeroed = append(l.Rezeroed[:0], b.joints.rezeroed...)
	l.Steps, l.Nested, l.Reloaded = b.steps, b.nested, b.reloaded
}

func (b *Bodies) restore(l *savedBodies) {
	for _, r := range slices.Backward(b.all) { // so that each record comes back for the same place
		*b.records.At(r.entity), b.spare = nil, append(b.spare, r)
	}
	unused := len(b.spare) - len(b.all)
	b.all = b.all[:0]
	parts, numbered := l.Parts, l.Numbered
	for i := range l.Records {
		saved := &l.Records[i]
		r := b.newRecord(saved.entity)
		r.recordState, r.members, r.earlyAt = saved.recordState, r.members[:0], 0
		r.parts, r.numbered = append(r.parts[:0], take(&parts, saved.partCount)...), append(r.numbered[:0], take(&numbered, saved.numberedCount)...)
	}
	for _, r := range b.spare[min(unused, len(b.spare)):] {
		r.clear()
	}
	b.joints.restore(l.Joints)
	b.listFollowers()
	b.requests = append(b.requests[:0], l.Requests...)
	b.jumpers = append(b.jumpers[:0], l.Jumpers...)
	b.resized = append(b.resized[:0], l.Resized...)
	b.joints.rezeroed = append(b.joints.rezeroed[:0], l.Rezeroed...)
	b.steps, b.nested, b.reloaded = l.Steps, l.Nested, l.Reloaded
}

// take cuts n items off the front of a list, or as many as it has.
func take[T any](list *[]T, n int) (front []T) {
	n = min(max(n, 0), len(*list))
	front, *list = (*list)[:n], (*list)[n:]
	return front
}

func (j *joints) restore(saved []savedJoint) {
	for i := range saved {
		e := saved[i].entity
		l := j.links[e]
		if l == nil {
			l = new(jointRecord)
			j.links[e] = l
		}
		if l.ends != saved[i].ends {
			j.watch(e, l, saved[i].ends)
		}
		*l = saved[i].jointRecord
	}
	if len(j.links) == len(saved) {
		return
	}
	for e, l := range j.links {
		if _, found := slices.BinarySearchFunc(saved, e, func(s savedJoint, e ecs.Entity) int { return cmp.Compare(s.entity, e) }); !found {
			j.watch(e, l, [4]ecs.Entity{})
			delete(j.links, e)
		}
	}
}

// forgetChanges follows a restore, which leaves components and physics level.
func (b *Bodies) forgetChanges() {
	b.changedColliders.Clear()
	b.changedMotions.Clear()
	b.changedCharacters.Clear()
	b.changedAttachments.Clear()
	b.changedModels.Clear()
	b.changedFields.Clear()
	b.changedSurfaces.Clear()
	b.changedOutlines.Clear()
	b.looks.forgetChanges()
	b.changedGroups.Clear()
	for _, changed := range b.changedPoses {
		changed.Clear()
	}
	b.joints.changed.Clear()
	b.spriteFits.forgetChanges(b)
	b.dirty, b.reshaped, b.relistened, b.joints.stale = b.dirty[:0], b.reshaped[:0], b.relistened[:0], b.joints.stale[:0]
	b.fresh.reset()
	b.touched.reset()
	b.movers.Reset()
}

// shapeHead starts the name of a model's shape. Its surface table and the model's own name follow.
type shapeHead struct {
	Kind          scene.Shape
	Scale, Offset math32.Vector3
	TableSize     uint32
}

func (b *Bodies) shapeName(shape *physics.Shape) (name []byte, ok bool) {
	key, ok := b.shapes.origins[weak.Make(shape)]
	if !ok {
		return nil, false
	}
	name, err := binary.Append(nil, binary.LittleEndian, shapeHead{key.kind, key.scale, key.offset, uint32(len(key.surfaces))})
	return append(append(name, key.surfaces...), b.scene.Tools().AssetName(key.model)...), err == nil
}

func (b *Bodies) findShape(name []byte) (*physics.Shape, error) {
	var head shapeHead
	n, err := binary.Decode(name, binary.LittleEndian, &head)
	if err != nil {
		return nil, err
	}
	if name = name[n:]; uint64(head.TableSize) > uint64(len(name)) {
		return nil, errSurfaceTable
	}
	model, err := b.scene.Tools().FindAsset(reflect.TypeFor[library.Model](), string(name[head.TableSize:]))
	if err != nil {
		return nil, err
	}
	return b.shapes.get(b.scene.Assets(), &scene.Collider{Shape: head.Kind, Model: model.(library.Model), Offset: head.Offset}, head.Scale, surfaceTable(name[:head.TableSize]))
}
