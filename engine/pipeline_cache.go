package engine

import (
	"fmt"
	"hash/crc32"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/ingot3d/ingot/internal/atomicfile"
	"github.com/ingot3d/ingot/render"
)

// maxPipelineCache is the size at which the file is begun again. It only grows, with each edit of a shader.
const maxPipelineCache = 128 << 20

// pipelineCache is the file that keeps the driver's compiled pipelines between runs.
type pipelineCache struct {
	path string // "" for none
	sum  uint32 // of what was read
}

func newPipelineCache(o *Options, program string) pipelineCache {
	name := strings.TrimSuffix(filepath.Base(program), ".exe")
	switch {
	case o.NoPipelineCache:
		return pipelineCache{}
	case o.PipelineCache != "" || o.headless() || strings.HasSuffix(name, ".test"):
		return pipelineCache{path: o.PipelineCache}
	}
	folder, err := os.UserCacheDir()
	if err != nil {
		return pipelineCache{}
	}
	if build, ok := debug.ReadBuildInfo(); ok { // many programs are called "game"
		name = fmt.Sprintf("%s-%08x", name, crc32.ChecksumIEEE([]byte(build.Path)))
	}
	return pipelineCache{path: filepath.Join(folder, "ingot", name+".pipelines")}
}

// read returns nil if there is no usable file. The renderer checks what is in one.
func (c *pipelineCache) read() []byte {
	if info, err := os.Stat(c.path); err != nil || !info.Mode().IsRegular() || info.Size() > maxPipelineCache {
		return nil
	}
	data, _ := os.ReadFile(c.path)
	c.sum = crc32.ChecksumIEEE(data)
	return data
}

func (c *pipelineCache) write(r *render.Renderer, log *slog.Logger) {
	if c.path == "" {
		return
	}
	data, err := r.PipelineCache()
	if err != nil || crc32.ChecksumIEEE(data) == c.sum { // a lost device has none to give
		return
	}
	if err = os.MkdirAll(filepath.Dir(c.path), 0o777); err == nil {
		err = atomicfile.Write(c.path, data)
	}
	if err != nil {
		log.Warn("compiled pipelines cannot be kept for the next run", "file", c.path, "error", err)
	}
}
