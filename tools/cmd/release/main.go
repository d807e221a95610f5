// Command release keeps the modules' versions, and writes what users download.
//
//	release dist                   write dist/proxy and dist/ingot.git
//	release check                  fail if a module differs from its last release
//	release bump [MODULE=VERSION]  release what has changed, as the next patch unless told
//
// CONTRIBUTING.md describes the scheme.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/release"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

var errUsage = errors.New("usage: release dist | check | bump [MODULE=VERSION ...]")

func main() {
	root, err := workspace.FindRoot()
	if err == nil {
		err = run(root, os.Args[1:], os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func run(root string, args []string, out io.Writer) error {
	if len(args) == 0 || args[0] != "bump" && len(args) > 1 {
		return errUsage
	}
	c, err := release.Open(root)
	if err != nil {
		return err
	}
	switch args[0] {
	case "dist":
		return dist(c, filepath.Join(root, "dist"), out)
	case "check":
		if dirs := c.Unreleased(); len(dirs) > 0 {
			return fmt.Errorf("unreleased changes in %s; run make release, and commit what it writes", strings.Join(dirs, ", "))
		}
		return nil
	case "bump":
		return bump(c, args[1:], out)
	}
	return errUsage
}

func dist(c *release.Checkout, dir string, out io.Writer) error {
	d, err := c.WriteDist(dir)
	if err != nil {
		return err
	}
	list(c.Modules, out)
	if len(c.Unreleased()) > 0 {
		fmt.Fprintln(out, "\nEach -dev version previews unreleased changes, and is what @latest gives. Only the proxy has its earlier versions.")
	}
	fmt.Fprintf(out, "\nEarlier versions from git history: %d\n", len(d.Earlier))
	if len(d.Lost) > 0 {
		fmt.Fprintln(out, "Left out, as no commit here has their files:", strings.Join(d.Lost, ", "))
	}
	fmt.Fprintf(out, "\nTo use the proxy:\n\n%s\nOr the git repository:\n\n%s", d.ProxySetup(), d.RepositorySetup())
	_, err = fmt.Fprintf(out, "\nThen, in that shell and outside this checkout:\n\ngo run %sexamples/sandbox@latest\n"+
		"go get %[1]secs@latest  # in a module of your own\n", workspace.Prefix)
	return err
}

func bump(c *release.Checkout, args []string, out io.Writer) error {
	chosen := map[string]string{}
	for _, arg := range args {
		dir, version, ok := strings.Cut(arg, "=")
		if !ok {
			return fmt.Errorf("%q names no version; write it like ecs=v0.2.0", arg)
		}
		chosen[dir] = version
	}
	bumped, err := c.Bump(chosen)
	if err != nil {
		return err
	}
	if len(bumped) == 0 {
		fmt.Fprintln(out, "Every module is as released.")
	}
	list(bumped, out)
	return nil
}

func list(modules []*release.Module, out io.Writer) {
	for _, m := range modules {
		fmt.Fprintf(out, "%-13s %s\n", m.Dir, m.Version)
	}
}
