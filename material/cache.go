package material

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/ingot3d/ingot/material/internal/glsl"
)

const (
	cachedShaders = 256
	// cacheVersion must grow whenever Compile would make something else of the same source.
	cacheVersion = 1
)

// Cache keeps compiled shaders by their content: the text of the file and its
// includes, the defines, the host and the compiler. The zero Cache keeps the
// latest 256 in memory. It is safe to use from many goroutines.
type Cache struct {
	// Dir, if set, is a folder that keeps them between runs too. It is made when
	// needed, and may be emptied at any time. If it cannot be used, shaders are compiled again.
	Dir string

	mu      sync.Mutex
	entries map[string]func() (*Shader, error)
	order   [cachedShaders]string // a ring of the keys
	next    int
}

// get calls compile at most once for all who ask at the same time. Failures are not kept.
func (c *Cache) get(wanted *Shader, compiler string, compile func() (*Shader, error)) (*Shader, error) {
	key := fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %q %s %q", cacheVersion, wanted.name, wanted.digest, glsl.CompilerIdentity(compiler))))
	c.mu.Lock()
	entry := c.entries[key]
	if entry == nil {
		if c.entries == nil {
			c.entries = map[string]func() (*Shader, error){}
		}
		entry = sync.OnceValues(func() (*Shader, error) { return c.fromDisk(key, wanted.digest, compile) })
		delete(c.entries, c.order[c.next])
		c.entries[key], c.order[c.next], c.next = entry, key, (c.next+1)%cachedShaders
	}
	c.mu.Unlock()

	s, err := entry()
	if err != nil {
		c.mu.Lock()
		delete(c.entries, key)
		c.mu.Unlock()
	}
	return s, err
}

func (c *Cache) fromDisk(key, digest string, compile func() (*Shader, error)) (*Shader, error) {
	if c.Dir == "" {
		return compile()
	}
	name := filepath.Join(c.Dir, key+".shader")
	if data, err := os.ReadFile(name); err == nil {
		if s, err := ParseShader(data); err == nil && s.digest == digest {
			return s, nil
		}
	}
	s, err := compile()
	if err == nil {
		_ = c.write(name, s) // only a saving is lost
	}
	return s, err
}

// write need not be atomic: Load refuses a file whose checksum is wrong.
func (c *Cache) write(name string, s *Shader) error {
	data, err := s.MarshalBinary()
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(c.Dir, 0o755), os.WriteFile(name, data, 0o644))
}
