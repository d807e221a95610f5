package launch

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/engine/internal/platform"
)

func (r *run) parse(args []string) error {
	flags := flag.NewFlagSet(r.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&r.headless, "headless", false, "open no window; each frame is 1/60 s")
	flags.Func("frames", "stop after `N` frames", r.setFrames)
	flags.Func("size", "the size of the picture, as `WxH`", r.setSize)
	flags.Func("screenshot", "write the last frame to `FILE.png`", r.setScreenshot)
	flags.BoolVar(&r.Options.Validate, "validate", r.Options.Validate, "run Vulkan's validation layer, and fail on any message")
	flags.BoolVar(&r.json, "json", false, "print a report as JSON")
	if r.Flags != nil {
		r.Flags(flags, &r.Options)
	}

	rest, err := parseAnywhere(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprintf(r.stdout, "%s\n\nFlags of %s:\n", strings.TrimSpace(r.Usage), r.Name)
		flags.SetOutput(r.stdout)
		flags.PrintDefaults()
	case err == nil && r.Args != nil:
		err = r.Args(rest)
	case err == nil && len(rest) > 0:
		err = fmt.Errorf("unexpected argument %q", rest[0])
	}
	return err
}

// parseAnywhere also takes the flags that follow other arguments, up to a "--".
func parseAnywhere(flags *flag.FlagSet, args []string) (rest []string, err error) {
	var literal []string
	if i := slices.Index(args, "--"); i >= 0 {
		args, literal = args[:i], args[i+1:]
	}
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return append(rest, literal...), nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}

func (r *run) setFrames(text string) (err error) {
	if r.frames, err = strconv.Atoi(text); err != nil || r.frames < 1 {
		return errors.New("want a whole number, 1 or more")
	}
	return nil
}

func (r *run) setSize(text string) error {
	first, second, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(text), "×", "x"), "x")
	width, badWidth := strconv.Atoi(strings.TrimSpace(first))
	height, badHeight := strconv.Atoi(strings.TrimSpace(second))
	if badWidth != nil || badHeight != nil || min(width, height) < 1 || max(width, height) > platform.MaxSize {
		return fmt.Errorf("want a width and height from 1 to %d, such as 1280x720", platform.MaxSize)
	}
	r.Options.Width, r.Options.Height = width, height
	return nil
}

// setScreenshot refuses at the start what would otherwise fail after the whole run.
func (r *run) setScreenshot(path string) error {
	r.screenshot = path
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return errors.New("it is a folder; name a file in it")
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", filepath.Dir(path))
	}
	return nil
}
