package library_test

import (
	"fmt"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
)

func TestAModelsWarningsAreLoggedOnceByEveryRoute(t *testing.T) {
	disk := files(t)
	disk["models/silk.gltf"] = &fstest.MapFile{Data: []byte(`{"extensionsUsed": ["KHR_materials_iridescence"],` + sail[1:])}
	disk["bare.obj"] = &fstest.MapFile{Data: []byte("mtllib lost.mtl\nv 0 0 0\n")}
	for path, subject := range map[string]string{"models/silk.gltf": "KHR_materials_iridescence", "bare.obj": "lost.mtl"} {
		var log strings.Builder
		fresh := func() *library.Library {
			log.Reset()
			return library.New(library.Options{Files: disk, Logger: slog.New(slog.NewTextHandler(&log, nil))})
		}
		once := `^.* level=WARN .*` + path + `.*` + subject + `.*\n$`

		l := fresh()
		must(l.LoadModel(path))
		must(l.LoadModel(strings.ToUpper(path)))
		assert.Regexp(t, once, log.String())

		l = fresh()
		first, second := l.StartModel(t.Context(), path), l.StartModel(t.Context(), path)
		must(first.Wait())
		must(second.Wait())
		assert.Regexp(t, once, log.String())

		must(fresh().AddModel(must(asset.Load(disk, path, asset.Options{}))))
		assert.Contains(t, log.String(), subject)
	}
}

func TestGeneratedLODsComeByEveryRouteAndOutlastAReload(t *testing.T) {
	strip := func(quads int) *fstest.MapFile {
		text := []byte("v 0 0 0\nv 0 1 0\n")
		for x := range quads {
			text = fmt.Appendf(text, "v %d 0 0\nv %[1]d 1 0\nf -4 -2 -1 -3\n", x+1)
		}
		return &fstest.MapFile{Data: text}
	}
	disk := fstest.MapFS{"a.obj": strip(20), "b.obj": strip(20), "c.obj": strip(20)}
	plain := library.New(library.Options{Files: disk})
	assert.Empty(t, plain.Model(must(plain.LoadModel("a.obj"))).Meshes[0].LODs)

	l := library.New(library.Options{Files: disk, GenerateLODs: true, HotReload: true, Logger: slog.New(slog.DiscardHandler)})
	batch := l.Host().NewBatch() // as a scene file's are read
	batch.Add(reflect.TypeFor[library.Model](), library.Source{Path: "c.obj"})
	batch.Read(t.Context())
	models := []library.Model{must(l.LoadModel("a.obj")), must(l.StartModel(t.Context(), "b.obj").Wait()), batch.Install()[0].(library.Model)}
	for _, h := range models {
		assert.NotEmpty(t, l.Model(h).Meshes[0].LODs)
	}
	disk["a.obj"] = strip(30)
	for range 3 {
		l.Host().Reload(false, nil)
	}
	assert.Equal(t, 60, l.Model(models[0]).TriangleCount())
	assert.NotEmpty(t, l.Model(models[0]).Meshes[0].LODs)
}
