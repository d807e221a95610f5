package console

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"strings"
)

// Handler returns a handler that adds records of level Info and above to the log.
// An attribute named "stack" becomes the entry's detail.
func (l *Log) Handler() slog.Handler { return handler{log: l} }

type handler struct {
	log    *Log
	prefix string // of keys: the open groups, each with a dot
	attrs  []slog.Attr
}

func (h handler) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelInfo }

func (h handler) WithGroup(name string) slog.Handler {
	if name != "" {
		h.prefix += name + "."
	}
	return h
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.attrs = slices.Clip(h.attrs)
	for _, a := range attrs {
		h.attrs = append(h.attrs, slog.Attr{Key: h.prefix + a.Key, Value: a.Value})
	}
	return h
}

func (h handler) Handle(_ context.Context, r slog.Record) error {
	var text strings.Builder
	var place, stack string
	text.WriteString(r.Message)
	write := func(key string, value slog.Value) {
		value = value.Resolve()
		if err, ok := value.Any().(error); ok {
			place = cmp.Or(place, placeOf(err))
			if text.Len() > 0 {
				text.WriteString(": ")
			}
			text.WriteString(value.String())
		} else if key == "stack" {
			stack = "\n" + fromPanic(value.String())
		} else {
			text.WriteString("  " + key + "=" + value.String())
		}
	}
	for _, a := range h.attrs {
		write(a.Key, a.Value)
	}
	r.Attrs(func(a slog.Attr) bool {
		write(h.prefix+a.Key, a.Value)
		return true
	})
	h.log.add(r.Level, text.String()+stack, place)
	return nil
}

// fromPanic drops the frames that recovered from a panic, so that a stack begins where that happened.
func fromPanic(stack string) string {
	if _, after, found := strings.Cut(stack, "\npanic("); found {
		if lines := strings.SplitN(after, "\n", 3); len(lines) == 3 {
			return lines[2]
		}
	}
	return stack
}
