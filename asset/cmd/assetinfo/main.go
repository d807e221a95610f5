// Command assetinfo describes a model or an image.
//
//	assetinfo [-json] [-lods] [-root FOLDER] FILE
//
// FILE is glTF, GLB, OBJ, PNG, JPEG, WebP or Radiance HDR. A model can reach only the
// files under FOLDER, which by default is the one that holds it. With -lods, levels
// of detail are generated for the meshes that have none.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/asset"
)

const usage = "usage: assetinfo [-json] [-lods] [-root FOLDER] FILE"

func main() {
	if err := run(os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "assetinfo:", strings.ReplaceAll(err.Error(), "\n", `\n`))
		os.Exit(1)
	}
}

// summary is printed either as JSON or by its String method.
type summary = fmt.Stringer

func run(args []string, out io.Writer) error {
	flags := flag.NewFlagSet("assetinfo", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	asJSON := flags.Bool("json", false, "print JSON")
	lods := flags.Bool("lods", false, "generate levels of detail for the meshes that have none")
	root := flags.String("root", "", "the `folder` that a model may read from (default: the one that holds it)")
	err := flags.Parse(args)
	file := flags.Arg(0)
	if err == nil && file != "" {
		err = flags.Parse(flags.Args()[1:]) // flags may follow the file
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, err = fmt.Fprintln(out, usage)
		flags.SetOutput(out)
		flags.PrintDefaults()
		return err
	case err != nil:
		return fmt.Errorf("%w; %s", err, usage)
	case file == "" || flags.NArg() > 0:
		return errors.New("name one file; " + usage)
	}
	s, err := describe(*root, file, asset.Options{GenerateLODs: *lods})
	if err != nil {
		return err
	}
	if *asJSON {
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	}
	_, err = io.WriteString(out, s.String())
	return err
}

func describe(folder, file string, opts asset.Options) (summary, error) {
	folder, name, err := locate(folder, file)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return load(root.FS(), name, opts)
}

// locate follows the links in the paths that the user gave, which are trusted,
// and returns the root and the file's name within it.
func locate(folder, file string) (root, name string, err error) {
	resolve := func(path string) (string, error) {
		path, err := filepath.Abs(path)
		if err != nil {
			return "", err
		}
		return filepath.EvalSymlinks(path)
	}
	target, err := resolve(file)
	if errors.Is(err, fs.ErrNotExist) {
		return "", "", fmt.Errorf("%s: %w", file, fs.ErrNotExist)
	}
	if root = filepath.Dir(target); err == nil && folder != "" {
		root, err = resolve(folder)
	}
	if err == nil {
		name, err = filepath.Rel(root, target)
	}
	return root, filepath.ToSlash(name), err
}

func load(fsys fs.FS, name string, opts asset.Options) (summary, error) {
	if slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp", ".hdr", ".pic", ".rgbe"}, strings.ToLower(filepath.Ext(name))) {
		img, err := asset.LoadImage(fsys, name, opts)
		if err != nil {
			return nil, err
		}
		return summarizeImage(img), nil
	}
	model, err := asset.Load(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	return summarizeModel(name, model)
}
