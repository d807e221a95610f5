package library_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"log/slog"
	"math/rand/v2"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

// workshop is a library whose files are edited.
type workshop struct {
	*library.Library
	disk     fstest.MapFS
	log      strings.Builder
	released []int
}

func newWorkshop(t *testing.T) *workshop {
	w := &workshop{disk: files(t)}
	w.Library = library.New(library.Options{Files: w.disk, HotReload: true, Logger: slog.New(slog.NewTextHandler(&w.log, nil))})
	require.NoError(t, w.Host().AddKind(dialKind(&w.released)))
	return w
}

func (w *workshop) save(name, data string) {
	w.disk[name] = &fstest.MapFile{Data: []byte(data)}
	for range 3 {
		w.Host().Reload(false, nil)
	}
}

func (w *workshop) errors() int { return strings.Count(w.log.String(), "level=ERROR") }

func (w *workshop) width(h library.Texture) int {
	pixels, _ := w.Texture(h)
	return pixels.Width
}

func (w *workshop) baseTexture(h library.Material) library.Texture {
	return must(w.Material(h).Texture("baseColorTexture")).(library.Texture)
}

func (w *workshop) roughness(h library.Material) float32 {
	return must(material.Get[float32](w.Material(h), "roughness"))
}

func pngOf(width int) string {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewRGBA(image.Rect(0, 0, width, 1)))
	return data.String()
}

func wavOf(frames uint32) string {
	header := must(binary.Append([]byte("RIFF"), binary.LittleEndian, 36+2*frames))
	header = must(binary.Append(append(header, "WAVEfmt "...), binary.LittleEndian, []uint32{16, 1<<16 | 1, 48000, 96000, 16<<16 | 2}))
	return string(must(binary.Append(append(header, "data"...), binary.LittleEndian, 2*frames))) + strings.Repeat("\x00\x10", int(frames))
}

// encoded is what a program makes of a WAV file of noise.
func encoded(t *testing.T, frames uint32, command ...string) string {
	if _, err := exec.LookPath(command[0]); err != nil {
		need.Missing(t, "%s is missing", command[0])
	}
	wav := []byte(wavOf(frames))
	_, _ = rand.NewChaCha8([32]byte{}).Read(wav[44:])
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdin = bytes.NewReader(wav)
	return string(must(cmd.Output()))
}

func TestCompressedSoundsFollowTheirFiles(t *testing.T) {
	for name, command := range map[string][]string{"a.ogg": {"oggenc", "-Q", "-"}, "a.flac": {"flac", "-sc", "-"}} {
		w, second := newWorkshop(t), encoded(t, 48000, command...)
		w.save(name, encoded(t, 12000, command...))
		loaded, streamed := must(w.LoadSound(name)), must(w.StreamSound(name))
		last := func(want time.Duration) {
			assert.Equal(t, want, w.Sound(loaded).Duration(), name)
			assert.Equal(t, want, w.Sound(streamed).Duration(), name)
		}
		last(time.Second / 4)
		w.save(name, second[:len(second)*3/4])
		last(time.Second / 4)
		assert.Contains(t, w.log.String(), "shorter than its header says")
		w.save(name, second)
		last(time.Second)
	}
}

func TestEveryKindFollowsItsFile(t *testing.T) {
	rough := func(value string) string { return `{"version": 1, "values": {"roughness": ` + value + `}}` }
	roughSail := func(value string) string {
		return strings.Replace(sail, `"baseColorTexture"`, `"roughnessFactor": `+value+`, "baseColorTexture"`, 1)
	}
	roughness := func(w *workshop, h library.Handle) any { return w.roughness(h.(library.Material)) }
	length := func(w *workshop, h library.Handle) any { return w.Sound(h.(library.Sound)).Duration() }
	for _, c := range []struct {
		like          library.Handle
		path, part    string
		first, second string
		measure       func(*workshop, library.Handle) any
		want          [2]any
	}{
		{library.Model(0), "models/a.gltf", "", roughSail("0.25"), roughSail("0.5"), func(w *workshop, h library.Handle) any {
			return w.roughness(w.ModelMaterial(h.(library.Model), 0))
		}, [2]any{float32(0.25), float32(0.5)}},
		{library.Material(0), "models/a.gltf", "material/0", roughSail("0.25"), roughSail("0.5"), roughness, [2]any{float32(0.25), float32(0.5)}},
		{library.Material(0), "a.material", "", rough("0.25"), rough("0.5"), roughness, [2]any{float32(0.25), float32(0.5)}},
		{library.Texture(0), "a.png", "", pngOf(5), pngOf(7), func(w *workshop, h library.Handle) any { return w.width(h.(library.Texture)) }, [2]any{5, 7}},
		{library.Sound(0), "a.wav", "", wavOf(12000), wavOf(48000), length, [2]any{time.Second / 4, time.Second}},
		{library.Sound(0), "a.wav", "stream", wavOf(12000), wavOf(48000), length, [2]any{time.Second / 4, time.Second}},
		{library.Font(0), "a.ttf", "", "", "", func(w *workshop, h library.Handle) any {
			return w.Font(h.(library.Font)).Name()
		}, [2]any{"DejaVu Sans", "DejaVu Sans Mono"}},
		{library.Asset[dial](0), "a.dial", "", "+1", "+2", func(w *workshop, h library.Handle) any {
			return h.(library.Asset[dial]).Get(w.Library).level
		}, [2]any{1, 2}},
	} {
		for _, missing := range []bool{false, true} {
			t.Run(fmt.Sprint(c.path, c.part, missing), func(t *testing.T) {
				if c.path == "a.ttf" { // here, so that a machine without the fonts skips no other kind
					sans := dejaVu(t)
					c.first, c.second = string(must(os.ReadFile(sans))), string(must(os.ReadFile(strings.Replace(sans, "Sans", "SansMono", 1))))
				}
				w, source := newWorkshop(t), library.Source{Path: c.path, Part: c.part}
				var h library.Handle
				if missing {
					h = w.Host().Placeholder(c.like, source)
					w.save("other", "")
					require.True(t, w.Missing(h))
				}
				if w.save(c.path, c.first); !missing {
					h = must(w.Load(reflect.TypeOf(c.like), source))
				}
				assert.False(t, w.Missing(h))
				assert.Equal(t, c.want[0], c.measure(w, h))
				assert.Equal(t, missing, w.Version(h) > 0)

				seen := w.Reloaded()
				w.save(c.path, c.second[:len(c.second)/2])
				assert.Equal(t, c.want[0], c.measure(w, h), "half-written")
				assert.Equal(t, 1, w.errors(), w.log.String())
				assert.Equal(t, seen, w.Reloaded())

				w.save(c.path, c.second)
				assert.Equal(t, c.want[1], c.measure(w, h))
				assert.Greater(t, w.Version(h), seen)
				require.NoError(t, w.LoadError(h))

				w.save(c.path, "")
				delete(w.disk, c.path)
				w.save("other", "")
				assert.Equal(t, c.want[1], c.measure(w, h), "emptied, and then deleted")
				assert.True(t, w.Release(h))
				assert.False(t, alive(w.Library, h))
			})
		}
	}
}

func TestAModelFollowsItsBufferAndImage(t *testing.T) {
	w := newWorkshop(t)
	model := must(w.StartModel(t.Context(), "models/sail.gltf").Wait())
	surface := w.ModelMaterial(model, 0)
	values, before := w.EditMaterial(surface), w.baseTexture(surface)
	require.NoError(t, material.Set(values, "roughness", float32(0.125)))

	stop := w.Host().Checkpoint()
	w.save("models/sail.bin", string(must(binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 6, 0, 0, 0, 1, 0}))))
	w.save("textures/cloth.png", pngOf(9))
	stop()
	assert.EqualValues(t, 6, w.Model(model).Bounds().Max.X)
	assert.Equal(t, surface, w.ModelMaterial(model, 0))
	assert.Same(t, values, w.Material(surface))
	assert.EqualValues(t, 0.125, w.roughness(surface), "what the program set")
	assert.Equal(t, 9, w.width(w.baseTexture(surface)))
	assert.False(t, alive(w.Library, before), "the old image is freed")
}

func TestAnOBJFollowsItsMaterialsAsTheyComeAndGo(t *testing.T) {
	const one = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n"
	w := newWorkshop(t)
	w.save("a.obj", one+"usemtl blue\nf 3 2 1\n")
	model := must(w.LoadModel("a.obj"))
	w.save("a.mtl", "newmtl red\nPr 0.25\nnewmtl blue\nPr 0.5\n")
	blue := w.ModelMaterial(model, 1)
	assert.EqualValues(t, 0.5, w.roughness(blue))

	w.save("a.obj", "")
	assert.Equal(t, blue, w.ModelMaterial(model, 1), "an exporter has only just opened the file")
	w.save("a.obj", one)
	assert.Zero(t, w.ModelMaterial(model, 1))
	assert.True(t, alive(w.Library, blue))
	w.save("a.obj", one+"usemtl blue\nf 3 2 1\n")
	assert.Equal(t, blue, w.ModelMaterial(model, 1))
	w.Release(model)
	assert.False(t, alive(w.Library, blue))
}

func TestAnImageReachesEverySamplerAndNoOtherFile(t *testing.T) {
	w := newWorkshop(t)
	w.save("a.png", pngOf(4))
	w.save("twin.png", pngOf(4))
	w.save("a.material", `{"version": 1, "values": {"baseColorTexture": {"file": "a.png", "wrap": "clamp"}}}`)
	surface, plain, twin := must(w.LoadMaterial("a.material")), must(w.LoadTexture("a.png")), must(w.LoadTexture("twin.png"))
	pixels, _ := w.Texture(plain)
	sharp := must(w.AddTexture(pixels, asset.Sampler{MagFilter: asset.FilterNearest}))

	w.save("a.png", pngOf(8))
	assert.Equal(t, []int{8, 8, 8, 4}, []int{w.width(plain), w.width(sharp), w.width(w.baseTexture(surface)), w.width(twin)})
	assert.NotZero(t, w.Version(sharp))
	assert.Zero(t, w.Version(twin))
}

// spy counts what is opened.
type spy struct {
	fs.FS
	opened int
}

func (s *spy) Open(name string) (fs.File, error) {
	s.opened++
	return s.FS.Open(name)
}

func TestWithoutHotReloadNoFileIsLookedAt(t *testing.T) {
	disk := &spy{FS: files(t)}
	l := library.New(library.Options{Files: disk})
	must(l.LoadModel("models/sail.gltf"))
	l.Host().Placeholder(library.Sound(0), library.Source{Path: "gone.wav"})
	disk.opened = 0
	assert.Zero(t, testing.AllocsPerRun(2, func() { l.Host().Reload(false, nil) }))
	assert.Zero(t, disk.opened)
}

// slowDisk takes 10 microseconds to open a file.
type slowDisk struct{ spy }

func (s *slowDisk) Open(name string) (fs.File, error) {
	time.Sleep(10 * time.Microsecond)
	return s.spy.Open(name)
}

func TestAThousandAssetsAreWatchedBesideTheFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		texts := fstest.MapFS{}
		disk := &slowDisk{spy{FS: texts}}
		l := library.New(library.Options{Files: disk, HotReload: true, Logger: slog.New(slog.DiscardHandler)})
		require.NoError(t, l.Host().AddKind(dialKind(new([]int))))
		defer l.Host().Close()
		var last library.Asset[dial]
		for i := range 1000 {
			name := fmt.Sprint(i, ".dial")
			texts[name] = &fstest.MapFile{Data: []byte("1"), ModTime: time.Now().Add(-time.Hour)}
			last = must(loadDial(l, name))
		}
		run := func(looks int) (held time.Duration) {
			for range looks {
				start := time.Now()
				l.Host().Reload(true, nil)
				held += time.Since(start)
				time.Sleep(100 * time.Millisecond)
				synctest.Wait()
			}
			return held
		}
		disk.opened = 0
		assert.Zero(t, run(100), "no frame waits for the disk")
		assert.LessOrEqual(t, time.Duration(disk.opened)*10*time.Microsecond, 10*time.Second/50, "2% of the time")

		texts["999.dial"] = &fstest.MapFile{Data: []byte("2"), ModTime: time.Now()}
		run(10)
		assert.Equal(t, 2, last.Get(l).level)
	})
}
