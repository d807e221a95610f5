package scene_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

var (
	entityType, modelType, timeType = reflect.TypeFor[ecs.Entity](), reflect.TypeFor[library.Model](), reflect.TypeFor[time.Time]()

	leafTypes = []reflect.Type{
		reflect.TypeFor[bool](), reflect.TypeFor[int8](), reflect.TypeFor[int64](), reflect.TypeFor[uint64](),
		reflect.TypeFor[float32](), reflect.TypeFor[float64](), reflect.TypeFor[string](), reflect.TypeFor[[]byte](),
		reflect.TypeFor[math32.Vector3](), reflect.TypeFor[math32.Quaternion](), reflect.TypeFor[opt.Value[ecs.Entity]](),
		reflect.TypeFor[pile](), reflect.TypeFor[dated](), reflect.TypeFor[maybe](), reflect.TypeFor[ambiguous](), reflect.TypeFor[purse](),
		entityType, entityType, modelType, timeType,
	}
	embeddable = []reflect.Type{reflect.TypeFor[Base](), reflect.TypeFor[Other]()}
)

// fuzzer makes component types, and plays a game with them.
type fuzzer struct {
	*project
	*rand.Rand
	scene    *scene.Scene
	made     []reflect.Type
	entities []ecs.Entity // some of them dead
}

func pick[T any](f *fuzzer, from ...T) T { return from[f.IntN(len(from))] }

func (f *fuzzer) anyType(depth int) reflect.Type {
	switch f.IntN(4 + 6*depth) {
	case 0:
		return reflect.SliceOf(f.anyType(depth + 1))
	case 1:
		return reflect.ArrayOf(f.IntN(3), f.anyType(depth+1))
	case 2:
		return reflect.MapOf(pick(f, reflect.TypeFor[string](), reflect.TypeFor[int8](), reflect.TypeFor[Base]()), f.anyType(depth+1))
	case 3:
		return f.anyStruct(depth + 1)
	}
	return pick(f, leafTypes...)
}

// anyStruct has few names to choose from, so that fields shadow each other and differ only in letter case.
func (f *fuzzer) anyStruct(depth int) reflect.Type {
	var fields []reflect.StructField
	for _, t := range embeddable {
		if f.IntN(3) == 0 {
			fields = append(fields, reflect.StructField{Name: t.Name(), Type: t, Anonymous: true})
		}
	}
	for _, name := range []string{"HP", "Hp", "hp", "Armor", "gold", "Count"} {
		field := reflect.StructField{Name: name, Type: pick(f, leafTypes...)}
		if f.IntN(2) == 0 {
			field.Type = f.anyType(depth)
		}
		if name[0] >= 'a' {
			field.PkgPath = "game"
		}
		if f.IntN(2) == 0 {
			fields = append(fields, field)
		}
	}
	return reflect.StructOf(fields)
}

func writable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

func (f *fuzzer) anyValue(t reflect.Type) reflect.Value {
	v := reflect.New(t).Elem()
	switch kind := t.Kind(); {
	case f.IntN(6) == 0:
	case t == entityType:
		v.SetUint(uint64(pick(f, f.entities...)))
	case t == modelType:
		v.SetUint(uint64(pick(f, library.Box, library.Sphere)))
	case t == timeType:
		v.Set(reflect.ValueOf(time.Unix(f.Int64N(1<<32), f.Int64N(1e9)).UTC()))
	case t == reflect.TypeFor[opt.Value[ecs.Entity]](): // which cannot tell an entity that has died from none
		v.Set(reflect.ValueOf(opt.Of(f.entities[0])))
	case t == reflect.TypeFor[opt.Value[int]]():
		v.Set(reflect.ValueOf(opt.Of(f.IntN(2))))
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(f.Int64())
	case v.CanUint():
		v.SetUint(f.Uint64())
	case v.CanFloat():
		v.SetFloat(pick(f, f.NormFloat64(), 1e30*f.Float64(), 1e-40, math.Inf(-1), math.NaN(), math.Copysign(0, -1)))
	case kind == reflect.String:
		v.SetString(pick(f, "a", "A", "%d \"é\"\n\\", "\xff\x00", "null"))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			writable(v.Field(i)).Set(f.anyValue(t.Field(i).Type))
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range f.IntN(3) {
			v.SetMapIndex(f.anyValue(t.Key()), f.anyValue(t.Elem()))
		}
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(t, f.IntN(3), 3))
		fallthrough
	default:
		for i := range v.Len() {
			v.Index(i).Set(f.anyValue(t.Elem()))
		}
	}
	return v
}

func (f *fuzzer) component() any { return f.anyValue(pick(f, f.made...)).Interface() }

func (f *fuzzer) change() {
	s, w, e := f.scene, f.scene.World(), pick(f, f.entities...)
	switch f.IntN(10) {
	case 0, 1:
		f.entities = append(f.entities, s.Spawn(f.component(), scene.At(f.Float32(), 0, 0).WithScale(vec(1, 1, 1).Scale(float32(f.IntN(2))))))
	case 2:
		if root, err := s.Instantiate(scene.Prefab(f.path("prefabs/door.prefab")), scene.InstanceOptions{Parent: e}); err == nil {
			f.entities = slices.AppendSeq(append(f.entities, root), w.Descendants(root))
		}
	case 3:
		if e != f.entities[0] {
			s.Destroy(e)
		}
	case 4:
		w.Add(e, f.component())
	case 5:
		w.Remove(e, pick(f, f.made...))
	case 6:
		if t := pick(f, f.made...); w.Read(e, t) != nil {
			reflect.ValueOf(w.Write(e, t)).Elem().Set(f.anyValue(t))
		}
	case 7:
		if e != f.entities[0] {
			_ = w.SetParent(e, pick(f, f.entities...)) // a cycle or a dead entity is refused
		}
	case 8:
		w.SetResource(f.component())
	case 9:
		w.Add(e, pick[any](f, scene.Sprite{}, scene.Text{}))
	}
}

// describe prints a value with no help from the code that stores it.
func describe(s *scene.Scene, v reflect.Value) string {
	var parts []string
	switch kind := v.Kind(); {
	case v.Type() == entityType:
		return string(s.ID(ecs.Entity(v.Uint())))
	case v.Type() == timeType:
		return writable(v).Interface().(time.Time).String()
	case (kind == reflect.Slice || kind == reflect.Map) && v.IsNil():
		return "nil"
	case kind == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, describe(s, writable(v.Field(i))))
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			parts = append(parts, describe(s, v.Index(i)))
		}
	case kind == reflect.Map:
		for key, value := range v.Seq2() {
			item := reflect.New(value.Type()).Elem()
			item.Set(value)
			parts = append(parts, fmt.Sprintf("%#v: %s", key, describe(s, item)))
		}
		slices.Sort(parts)
	default:
		return fmt.Sprintf("%#v", v)
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

// contents lists all that a scene holds: entities in order, resources, and the order of sprites.
func contents(s *scene.Scene) (lines []string) {
	w, entities := s.World(), []ecs.Entity(nil)
	for _, root := range s.Tools().Roots() {
		entities = slices.AppendSeq(append(entities, root), w.Descendants(root))
	}
	list := func(owner string, values func(func(reflect.Type, any) bool)) {
		from := len(lines)
		for t, value := range values {
			lines = append(lines, owner+" "+s.Tools().Types().Of(t).Name()+describe(s, reflect.ValueOf(value).Elem()))
		}
		slices.Sort(lines[from:])
	}
	for _, e := range entities {
		list(fmt.Sprint(s.ID(e), " under ", s.ID(w.Parent(e))), w.Components(e))
	}
	list("resource", w.Resources())
	slices.SortStableFunc(entities, func(a, b ecs.Entity) int { return int(s.Tools().SpriteRank(a)) - int(s.Tools().SpriteRank(b)) })
	for _, e := range entities {
		lines = append(lines, string(s.ID(e)))
	}
	return lines
}

func TestRandomScenesOfRandomTypesComeBackFromAnyMoment(t *testing.T) {
	p := newProject(t)
	for seed := range uint64(60) {
		f := &fuzzer{project: p, Rand: rand.New(rand.NewPCG(seed, 13))}
		for len(f.made) < 4 {
			if typ := f.anyStruct(0); p.types.Of(typ) == nil {
				require.NoError(t, p.types.RegisterType(fmt.Sprintf("T%d.%d", seed, len(f.made)), typ))
				f.made = append(f.made, typ)
			}
		}
		f.scene = p.empty()
		f.entities = []ecs.Entity{f.scene.Spawn(scene.Name{})}
		for moment := range 8 {
			var file string
			var clone *scene.Scene
			play := func() {
				for range f.IntN(15) {
					f.change()
				}
				file, clone = p.text(f.scene), p.keep(f.scene.Clone())
			}
			if f.IntN(3) == 0 {
				play()
			} else { // as the engine calls a handler
				for range ecs.NewQuery1(f.scene.World(), ecs.Read[scene.Name]()).All() {
					play()
					break
				}
			}
			loaded, want := p.keep(p.parse(file)), contents(f.scene)
			require.Equal(t, want, contents(loaded), "seed %d, moment %d", seed, moment)
			require.Equal(t, want, contents(clone), "seed %d, moment %d", seed, moment)
			require.Equal(t, file, p.text(loaded), "seed %d, moment %d", seed, moment)
			require.Empty(t, append(f.scene.Warnings(), loaded.Warnings()...))
		}
	}
}
