package library_test

import (
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
)

func TestAModelsWarningsAreLoggedOnceByEveryRoute(t *testing.T) {
	disk := files(t)
	disk["models/silk.gltf"] = &fstest.MapFile{Data: []byte(`{"extensionsUsed": ["KHR_materials_sheen"],` + sail[1:])}
	disk["bare.obj"] = &fstest.MapFile{Data: []byte("mtllib lost.mtl\nv 0 0 0\n")}
	for path, subject := range map[string]string{"models/silk.gltf": "KHR_materials_sheen", "bare.obj": "lost.mtl"} {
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
