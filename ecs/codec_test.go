package ecs_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"net/netip"
	"os"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"
	"unique"
	"unsafe"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type (
	texture uint32

	// everything is in the version 1 fixture, and so must not change.
	everything struct {
		on      bool
		weight  float64
		tint    [3]float32
		name    string
		skins   map[texture][]texture
		tree    branch
		marks   []struct{}
		none    []int
		born    time.Time
		zone    *time.Location
		server  netip.AddrPort
		kind    unique.Handle[string]
		counter counter
		origin  ecs.Entity `ecs:"shared"`
		mesh    *int       `ecs:"shared"`
		scratch int        `ecs:"transient"`
	}
	counter struct{ n *byte }
)

func (c counter) CloneWith(*ecs.Mapping) counter          { return counter{new(*c.n)} }
func (c counter) AppendBinary(dst []byte) ([]byte, error) { return append(dst, *c.n), nil }
func (c *counter) UnmarshalBinary(data []byte) error {
	if len(data) != 1 {
		return errors.New("not one byte")
	}
	c.n = new(data[0])
	return nil
}

// textures numbers the names from 1, as one process would.
type textures []string

func (ts textures) handle(name string) texture { return texture(slices.Index(ts, name) + 1) }

func (ts textures) references(typ reflect.Type) (ecs.Reference, bool) {
	if typ != reflect.TypeFor[texture]() {
		return ecs.Reference{}, false
	}
	return ecs.Reference{
		Name: func(h uint64) (string, error) {
			if h > uint64(len(ts)) {
				return "", errors.New("no such texture")
			}
			return ts[h-1], nil
		},
		Find: func(name string) (uint64, error) {
			if !slices.Contains(ts, name) {
				return 0, errors.New("no such texture")
			}
			return uint64(ts.handle(name)), nil
		},
	}, true
}

func newEverything(ts textures) everything {
	zone := time.FixedZone("ship", 5400)
	return everything{
		on: true, weight: 2.5, tint: [3]float32{1, 2, 3}, name: "crate",
		skins: map[texture][]texture{ts.handle("oak"): {0, ts.handle("iron")}, ts.handle("iron"): {}},
		tree:  branch{twigs: []branch{{target: 7}}}, marks: make([]struct{}, 3),
		born: time.Unix(5, 6).In(zone), zone: time.UTC, server: netip.MustParseAddrPort("[fe80::1%eth0]:80"),
		kind: unique.Make("prop"), counter: counter{new(byte(9))}, origin: 4,
	}
}

// A process is a world with kept and attached state, and its own handle numbers.
type process struct {
	*ecs.World
	codec    *ecs.Codec
	textures textures
	bag      inventory
	tick     int
	seed     byte
}

func newProcess(t testing.TB, ts ...string) *process {
	p := &process{World: ecs.NewWorld(), textures: ts}
	p.codec = ecs.NewCodec(ecs.CodecOptions{
		References: p.textures.references,
		Types: func() []reflect.Type {
			return []reflect.Type{
				reflect.TypeFor[everything](), reflect.TypeFor[position](), reflect.TypeFor[health](),
				reflect.TypeFor[frozen](), reflect.TypeFor[label](),
			}
		},
	})
	require.NoError(t, ecs.Keep(p.World, "bag", &p.bag))
	require.NoError(t, ecs.Attach(p.World, "tick", ecs.Attachment[int]{
		Save: func(into *int) { *into = p.tick }, Restore: func(from *int) { p.tick = *from },
	}))
	require.NoError(t, ecs.Attach(p.World, "seed", ecs.Attachment[counter]{
		Save: func(into *counter) { into.n = new(p.seed) },
		Restore: func(from *counter) {
			if p.seed = 0; from.n != nil {
				p.seed = *from.n
			}
		},
		Hash:   func(c *counter) uint64 { return uint64(*c.n) },
		Append: func(dst []byte, c *counter) ([]byte, error) { return c.AppendBinary(dst) },
		Decode: func(data []byte, c *counter) error { return c.UnmarshalBinary(data) },
	}))
	return p
}

// fill makes the state of the version 1 fixture. It returns a parent and its two children.
func (p *process) fill(t testing.TB) (root, first, second ecs.Entity) {
	gone := p.Spawn(frozen{})
	root = p.Spawn(newEverything(p.textures), position{1, 2})
	second, first = p.Spawn(position{3, 4}, health(5)), p.Spawn(health(6), position{7, 8})
	p.Destroy(gone)
	require.NoError(t, p.SetParent(first, root))
	require.NoError(t, p.SetParent(second, root))
	ecs.SetResource(p.World, label{"level"})
	p.bag, p.tick, p.seed = inventory{Items: []string{"key"}, ByName: map[string][]int{"a": {1}, "b": nil}}, 60, 3
	return root, first, second
}

func save(t testing.TB, w *ecs.World) *ecs.Snapshot {
	t.Helper()
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	return &s
}

func store(t testing.TB, c *ecs.Codec, w *ecs.World) []byte {
	t.Helper()
	data, err := c.Append(nil, save(t, w))
	require.NoError(t, err)
	return data
}

func load(t testing.TB, c *ecs.Codec, w *ecs.World, data []byte) {
	t.Helper()
	var s ecs.Snapshot
	require.NoError(t, c.Decode(data, w, &s))
	require.NoError(t, w.Restore(&s))
}

func TestVersion1BytesRestoreIntoAnotherProcess(t *testing.T) {
	a, b := newProcess(t, "oak", "iron"), newProcess(t, "ash", "iron", "oak")
	root, first, second := a.fill(t)
	local := ecs.StoreOf[everything](a.World).Write(root)
	local.mesh, local.scratch = new(1), 2
	data, err := os.ReadFile("testdata/v1.snapshot")
	require.NoError(t, err)
	b.Spawn(health(1), frozen{}, position{})
	load(t, b.codec, b.World, data)

	assert.Equal(t, newEverything(b.textures), *ecs.StoreOf[everything](b.World).Read(root))
	assert.Equal(t, position{7, 8}, *ecs.StoreOf[position](b.World).Read(first))
	assert.Equal(t, []ecs.Entity{first, second}, slices.Collect(b.Children(root)))
	assert.Equal(t, label{"level"}, *ecs.Resource[label](b.World))
	assert.Equal(t, []any{a.bag, 60, byte(3)}, []any{b.bag, b.tick, b.seed})
	assert.Equal(t, store(t, a.codec, a.World), store(t, b.codec, b.World))
	for _, p := range []*process{a, b} {
		assert.Equal(t, uint64(0xd29d8f1d3508111), p.codec.Hash(save(t, p.World)), "the hash is the same on every machine")
	}
	assert.Equal(t, a.Spawn(frozen{}), b.Spawn(frozen{}))
	assert.Equal(t, slices.Collect(a.Entities()), slices.Collect(b.Entities()))
}

func TestFieldsThatAreNotStoredKeepTheirPresentValues(t *testing.T) {
	type cached struct {
		N     int
		parts [2]struct {
			mesh *int `ecs:"shared"`
		}
		seen int `ecs:"transient"`
	}
	var codec ecs.Codec
	value := cached{N: 1, seen: 2}
	value.parts[1].mesh = new(3)
	w, kept := ecs.NewWorld(), value
	require.NoError(t, ecs.Keep(w, "kept", &kept))
	stays, goes, resource := w.Spawn(value), w.Spawn(value), ecs.SetResource(w, value)
	data, hash := store(t, &codec, w), codec.Hash(save(t, w))
	w.Destroy(goes)
	load(t, &codec, w, data)
	values := ecs.StoreOf[cached](w)
	assert.Equal(t, []cached{value, value, value, {N: 1}}, []cached{kept, *resource, *values.Read(stays), *values.Read(goes)})
	assert.Same(t, resource, ecs.Resource[cached](w))
	assert.Equal(t, hash, codec.Hash(save(t, w)))
}

func TestStateThatTheBytesLackStartsOver(t *testing.T) {
	p := newProcess(t, "oak", "iron")
	p.fill(t)
	load(t, p.codec, p.World, store(t, p.codec, ecs.NewWorld()))
	assert.Equal(t, []any{inventory{}, 0, byte(0), 0}, []any{p.bag, p.tick, p.seed, p.Len()})
}

func TestTrackersSeeDecodedRowsOfTablesNewToTheWorld(t *testing.T) {
	var codec ecs.Codec
	from, entities := populate(5000)
	w := ecs.NewWorld()
	ecs.StoreOf[velocity](w)
	tracker := ecs.NewTracker[position](w)
	load(t, &codec, w, store(t, &codec, from))
	assert.Equal(t, entities, changed(tracker))
}

func TestAHashIgnoresWhatIsNotState(t *testing.T) {
	type padded struct {
		small int8
		wide  float64
		f     [2]float32
	}
	type packed struct {
		n int32
		f float32
	}
	codec := ecs.NewCodec(ecs.CodecOptions{Ignore: func(typ reflect.Type) bool { return typ == reflect.TypeFor[label]() }})
	var hashes [2]uint64
	for i := range hashes {
		w := ecs.NewWorld()
		if i == 1 {
			ecs.StoreOf[packed](w)
			ecs.StoreOf[frozen](w)
			ecs.SetResource(w, health(1))
		}
		nan64, nan32 := math.Float64frombits(0x7ff8<<48|uint64(i)<<63), math.Float32frombits(0x7fc00000+uint32(i))
		e := w.Spawn(padded{1, nan64, [2]float32{1, nan32}}, packed{-1, nan32}, position{Y: nan64}, label{fmt.Sprint(i)})
		(*[8]byte)(unsafe.Pointer(ecs.StoreOf[padded](w).Write(e)))[3] = byte(i)
		if i == 1 { // leaves an empty table
			w.Add(e, frozen{})
			ecs.StoreOf[frozen](w).Remove(e)
		}
		counts := map[int]int{}
		for _, n := range rand.New(rand.NewPCG(uint64(i), 1)).Perm(100) {
			counts[n] = n
		}
		ecs.SetResource(w, counts)
		ecs.SetResource(w, health(1))
		hashes[i] = codec.Hash(save(t, w))
	}
	assert.Equal(t, hashes[0], hashes[1])
}

func TestEveryNaNHashesAlikeAndUnlikeInfinity(t *testing.T) {
	var codec ecs.Codec
	hash := func(i int, bits32 uint32, bits64 uint64) uint64 {
		w, narrow, wide := ecs.NewWorld(), [19]float32{}, [19]float64{}
		narrow[i], wide[i] = math.Float32frombits(bits32), math.Float64frombits(bits64)
		w.Spawn(narrow, wide)
		return codec.Hash(save(t, w))
	}
	for i := range 19 {
		quiet := hash(i, 0x7fc00000, 0x7ff8<<48)
		assert.Equal(t, quiet, hash(i, 0xff800001, 0xfff0<<48|1))
		assert.NotEqual(t, quiet, hash(i, 0x7f800000, 0x7ff8<<48))
		assert.NotEqual(t, quiet, hash(i, 0x7fc00000, 0x7ff0<<48))
	}
}

func TestHashingAllocatesNothing(t *testing.T) {
	p := newProcess(t, "oak", "iron")
	p.fill(t)
	s := save(t, p.World)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			p.codec.Hash(s)
		}
	}))
}

func TestATypeMayBecomeAReferenceLater(t *testing.T) {
	references := func(reflect.Type) (ecs.Reference, bool) { return ecs.Reference{}, false }
	codec := ecs.NewCodec(ecs.CodecOptions{References: func(typ reflect.Type) (ecs.Reference, bool) { return references(typ) }})
	a, b := ecs.NewWorld(), ecs.NewWorld()
	a.Spawn(texture(1))
	b.Spawn(texture(2))
	assert.NotEqual(t, codec.Hash(save(t, a)), codec.Hash(save(t, b)))
	references = textures{"oak", "oak"}.references
	assert.Equal(t, codec.Hash(save(t, a)), codec.Hash(save(t, b)))
}

func TestCompareNamesTheFirstDifference(t *testing.T) {
	root, first, second := newProcess(t, "oak", "iron").fill(t)
	all := func(p *process) *everything { return ecs.StoreOf[everything](p.World).Write(root) }
	for want, change := range map[string]func(*process){
		`entity 2v1: ecs_test.position.Y: 2 != 9`:                      func(p *process) { ecs.StoreOf[position](p.World).Write(root).Y = 9 },
		`entity 2v1: ecs_test.everything.tint[2]: 3 != 0`:              func(p *process) { all(p).tint[2] = 0 },
		`entity 2v1: ecs_test.everything.skins["oak"][1]: "iron" != 0`: func(p *process) { all(p).skins[2][1] = 0 },
		`entity 2v1: ecs_test.everything.none: nil != []`:              func(p *process) { all(p).none = []int{} },
		`entity 2v1: ecs_test.everything.kind: prop != door`:           func(p *process) { all(p).kind = unique.Make("door") },
		`entity 2v1: ecs_test.everything.origin: 4v0 != none`:          func(p *process) { all(p).origin = ecs.None },
		`entity 3v1: ecs_test.health: 5 != absent`:                     func(p *process) { ecs.StoreOf[health](p.World).Remove(second) },
		`entity 3v1: alive: true != false`:                             func(p *process) { p.Destroy(second) },
		`entity 1v2: alive: false != true`:                             func(p *process) { p.Spawn() },
		`entity 3v1: parent: 2v1 != 4v1`:                               func(p *process) { _ = p.SetParent(second, first) },
		`entity 3v1: next sibling: none != 4v1`:                        func(p *process) { _ = p.MoveBefore(second, first) },
		`entities to come[0]: 1v2 != 1v3`:                              func(p *process) { p.Destroy(p.Spawn()) },
		`resource ecs_test.label.Text: "level" != "menu"`:              func(p *process) { ecs.SetResource(p.World, label{"menu"}) },
		`resource ecs_test.health: absent != 1`:                        func(p *process) { ecs.SetResource(p.World, health(1)) },
		`state "bag".Items[1]: absent != "map"`:                        func(p *process) { p.bag.Items = append(p.bag.Items, "map") },
		`state "bag".ByName["a"]: [1] != absent`:                       func(p *process) { delete(p.bag.ByName, "a") },
		`state "tick": 60 != 61`:                                       func(p *process) { p.tick++ },
		`state "seed": hash 0x3 != hash 0x4`:                           func(p *process) { p.seed++ },
		`entity 3v1: place in the order of iteration: 1 != 2`: func(p *process) {
			p.Add(second, frozen{})
			ecs.StoreOf[frozen](p.World).Remove(second)
		},
	} {
		p := newProcess(t, "iron", "oak")
		p.fill(t)
		before := save(t, p.World)
		_, differs := p.codec.Compare(before, save(t, p.World))
		require.False(t, differs)
		change(p)
		d, differs := p.codec.Compare(before, save(t, p.World))
		assert.True(t, differs)
		assert.Equal(t, want, d.String())
	}
}

func TestAppendNamesWhatItCannotStore(t *testing.T) {
	deep := branch{}
	for range 1001 {
		deep = branch{twigs: []branch{deep}}
	}
	for want, value := range map[string]any{
		"ecs_test.boxed.target is a *ecs.Entity": boxed{new(ecs.None)},
		"unique.Handle[int]":                     unique.Make(1),
		"ecs_test.texture: no such texture":      texture(3),
		"nested over 1000 deep":                  deep,
	} {
		p := newProcess(t, "oak")
		p.Spawn(value)
		s := save(t, p.World)
		p.codec.Hash(s)
		data, err := p.codec.Append([]byte("kept"), s)
		require.ErrorContains(t, err, want)
		assert.Equal(t, "kept", string(data))
	}
	_, err := new(ecs.Codec).Append(nil, &ecs.Snapshot{})
	require.ErrorContains(t, err, "empty")
}

func TestDecodeNamesWhatDoesNotMatch(t *testing.T) {
	var codec ecs.Codec
	var s ecs.Snapshot
	from := ecs.NewWorld()
	from.Spawn(position{})
	require.NoError(t, ecs.Keep(from, "score", new(1)))
	data := store(t, &codec, from)

	w := ecs.NewWorld()
	require.ErrorContains(t, codec.Decode(data, w, &s), "ecs_test.position is unknown")
	{
		type position struct{ Y, X float64 }
		ecs.StoreOf[position](w)
		require.ErrorContains(t, codec.Decode(data, w, &s), "ecs_test.position was stored with other fields")
	}
	ecs.StoreOf[position](w)
	require.ErrorContains(t, codec.Decode(data, w, &s), `"score" is unknown`)
	require.NoError(t, ecs.Keep(w, "score", new("")))
	require.ErrorContains(t, codec.Decode(data, w, &s), `"score" was stored with other fields`)
	require.ErrorContains(t, codec.Decode([]byte("{}"), w, &s), "not a stored snapshot")
	data[8]++
	require.ErrorContains(t, codec.Decode(data, w, &s), "version 2")
	require.ErrorContains(t, w.Restore(&s), "empty")

	a, b := newProcess(t, "oak", "iron"), newProcess(t, "oak")
	a.fill(t)
	require.ErrorContains(t, b.codec.Decode(store(t, a.codec, a.World), b.World, &s), `"iron": no such texture`)
	assert.Empty(t, b.ComponentTypes())
}

// withChecksum ends data as Append does, so that damage gets past the checksum.
func withChecksum(data []byte) []byte {
	data = binary.LittleEndian.AppendUint32(data, crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)))
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data[:len(data)-4]))
}

func TestDamagedBytesAreAnErrorOrASoundWorld(t *testing.T) {
	p := newProcess(t, "oak", "iron")
	root, first, _ := p.fill(t)
	p.Add(root, burning{Damage: 1}, selected{})
	p.Add(first, burning{Damage: 2})
	good, rng := store(t, p.codec, p.World), rand.New(rand.NewPCG(1, 2))
	require.Equal(t, good, withChecksum(slices.Clone(good[:len(good)-8])))
	var s ecs.Snapshot
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	const trials = 4000
	for range trials {
		data := slices.Clone(good[:len(good)-8])
		switch i := rng.IntN(len(data)); rng.IntN(5) {
		case 0:
			data = data[:i]
		case 1:
			data = slices.Insert(data, i, binary.AppendUvarint(nil, rng.Uint64()>>rng.IntN(64))...)
		case 2:
			data = slices.Delete(data, i, min(i+1+rng.IntN(8), len(data)))
		case 3:
			data[i] ^= byte(1 + rng.IntN(7))
		default:
			data[i] ^= byte(1 + rng.IntN(255))
		}
		require.Error(t, p.codec.Decode(slices.Concat(data, good[len(good)-8:]), p.World, &s))
		if p.codec.Decode(withChecksum(data), p.World, &s) != nil {
			continue
		}
		require.NoError(t, p.Restore(&s))
		p.Spawn(position{})
		for _, e := range slices.Collect(p.Entities()) {
			p.Destroy(e)
		}
		require.Zero(t, p.Len())
	}
	runtime.ReadMemStats(&after)
	assert.Less(t, (after.TotalAlloc-before.TotalAlloc)/trials, uint64(64<<10))
}
