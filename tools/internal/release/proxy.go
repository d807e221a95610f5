package release

import (
	"bytes"
	"fmt"
	"slices"
	"time"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/ingot3d/ingot/tools/internal/git"
)

// writeProxy writes the tree that GOPROXY names. Each module's versions come lowest first.
// Those that are not listed can be had only by their number.
func writeProxy(dir string, modules, listed []*Module) error {
	files := git.Tree{}
	for _, m := range modules {
		var archive bytes.Buffer
		if err := zip.Create(&archive, module.Version{Path: m.Path(), Version: m.Version}, zipFiles(m.files)); err != nil {
			return err
		}
		base, err := module.EscapePath(m.Path())
		if err != nil {
			return err
		}
		info := fmt.Appendf(nil, "{\"Version\":%q,\"Time\":%q}\n", m.Version, published.Format(time.RFC3339))
		if slices.Contains(listed, m) {
			files[base+"/@latest"] = info
			files[base+"/@v/list"] = fmt.Appendln(files[base+"/@v/list"], m.Version)
		}
		files[base+"/@v/"+m.Version+".info"] = info
		files[base+"/@v/"+m.Version+".mod"] = m.files["go.mod"]
		files[base+"/@v/"+m.Version+".zip"] = archive.Bytes()
	}
	return files.Write(dir)
}
