package release

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/semver"

	"github.com/ingot3d/ingot/tools/internal/workspace"
)

// published is the date of every version, so that its bytes depend on its content alone.
var published = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// Dist is a folder that holds the modules both as a proxy and as a repository.
type Dist struct {
	Dir     string    // absolute
	Earlier []*Module // the versions that it holds beside the checkout's
	Lost    []string  // the tags of released versions that no commit has the files of
}

// WriteDist replaces the proxy and the repository in dir. @latest would choose any release over a preview,
// so the proxy serves the earlier versions of a previewed module unlisted, and the repository lacks them.
func (c *Checkout) WriteDist(dir string) (*Dist, error) {
	d := &Dist{}
	var err error
	if d.Dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	if d.Earlier, d.Lost, err = c.history.earlier(c.root, c.Modules); err != nil {
		return nil, err
	}
	all := slices.SortedFunc(slices.Values(slices.Concat(d.Earlier, c.Modules)), func(a, b *Module) int {
		return cmp.Or(cmp.Compare(a.Dir, b.Dir), semver.Compare(a.Version, b.Version))
	})
	previewed := c.Unreleased()
	listed := slices.DeleteFunc(slices.Clone(all), func(m *Module) bool {
		return slices.Contains(previewed, m.Dir) && slices.Contains(d.Earlier, m)
	})

	if err := os.MkdirAll(d.Dir, 0o755); err != nil {
		return nil, err
	}
	draft, err := os.MkdirTemp(d.Dir, ".draft")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(draft)
	if err := writeProxy(filepath.Join(draft, proxyName), all, listed); err != nil {
		return nil, err
	}
	if err := writeRepository(filepath.Join(draft, repositoryName), listed, c.mainBranch()); err != nil {
		return nil, err
	}
	for _, name := range []string{proxyName, repositoryName} {
		if err := os.RemoveAll(filepath.Join(d.Dir, name)); err != nil {
			return nil, err
		}
		if err := os.Rename(filepath.Join(draft, name), filepath.Join(d.Dir, name)); err != nil {
			return nil, err
		}
	}
	return d, nil
}

const (
	proxyName      = "proxy"
	repositoryName = "ingot.git"
)

// Repository returns the path of the bare repository.
func (d *Dist) Repository() string { return filepath.Join(d.Dir, repositoryName) }

// ProxySetup returns the shell commands that make the go command use the proxy.
func (d *Dist) ProxySetup() string {
	return `export GOPROXY="` + FileURL(filepath.Join(d.Dir, proxyName)) + `,$(go env GOPROXY)"` + "\n" +
		`export GONOSUMDB="` + home() + `,$(go env GONOSUMDB)"` + "\n"
}

// RepositorySetup returns the shell commands that make the go command use the repository.
func (d *Dist) RepositorySetup() string {
	return `export GIT_CONFIG_COUNT=1 GIT_CONFIG_VALUE_0=https://` + home() + "\n" +
		`export GIT_CONFIG_KEY_0="url.` + FileURL(d.Repository()) + `.insteadOf"` + "\n" +
		`export GOPRIVATE="` + home() + `,$(go env GOPRIVATE)"` + "\n"
}

func home() string { return strings.TrimSuffix(workspace.Prefix, "/") }

// FileURL returns the URL of an absolute path. It holds nothing that would split
// GOPROXY, or that a shell reads between double quotes.
func FileURL(path string) string {
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return strings.NewReplacer(",", "%2C", "$", "%24").Replace(u.String())
}
