// Command api keeps the record of the modules' exported API, in the api folder.
//
//	api                          record it, unless a change would break users
//	api -allow-breaking-changes  record it whatever has changed
//	api -check                   fail unless the record is up to date
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/ingot3d/ingot/tools/internal/api"
	"github.com/ingot3d/ingot/tools/internal/workspace"
)

func main() {
	root, err := workspace.FindRoot()
	if err == nil {
		err = run(root, os.Args[1:], os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "api:", err)
		os.Exit(1)
	}
}

const check, allow = "-check", "-allow-breaking-changes"

func run(root string, args []string, out io.Writer) error {
	mode := strings.Join(args, " ")
	if mode != "" && mode != check && mode != allow {
		return errors.New("usage: api [" + check + " | " + allow + "]")
	}
	c, err := api.Compare(root)
	if err != nil {
		return err
	}
	for _, change := range c.Breaking {
		fmt.Fprintln(out, change)
	}
	switch {
	case len(c.Breaking) > 0 && mode != allow:
		return errors.New("the changes above would break users; if they gain by it, give the upgrade step in CHANGELOG.md, and run make api ARGS=" + allow)
	case len(c.Stale) > 0 && mode == check:
		return fmt.Errorf("%s: out of date, though nothing breaks; run make api", strings.Join(c.Stale, ", "))
	case mode == check:
		return nil
	}
	return c.Record()
}
