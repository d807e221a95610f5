package shell

import (
	"log/slog"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/console"
	"github.com/ingot3d/ingot/editor/internal/gui"
)

// severities are the groups that the console filters by.
var severities = [...]struct {
	name  string
	icon  gui.Icon
	color imgui.Vec4
}{{"messages", gui.IconInfo, gui.Link}, {"warnings", gui.IconWarning, gui.Warning}, {"errors", gui.IconError, gui.Error}}

func severityOf(level slog.Level) int {
	switch {
	case level >= slog.LevelError:
		return 2
	case level >= slog.LevelWarn:
		return 1
	}
	return 0
}

// consolePanel lists the log, with the whole of one entry beside it.
type consolePanel struct {
	log      *console.Log
	folder   string // of the scene
	revision int
	latest   console.Entry
	counts   [len(severities)]int
	shown    []console.Entry

	hidden   [len(severities)]bool
	search   string
	selected console.Entry
	follow   bool // scroll to the end, wherever the list is
}

// refresh takes what was logged, and reports whether a new error is among it.
func (c *consolePanel) refresh() (newError bool) {
	revision := c.log.Revision()
	if revision == c.revision {
		return false
	}
	before := c.latest
	c.revision = revision
	for _, e := range c.filter() {
		if e.Number > before.Number && e.Level >= slog.LevelError {
			newError, c.follow = true, true
			if e.Detail != "" {
				c.selected = e
			}
		}
	}
	return newError
}

// recent reports whether the latest entry is still news.
func (c *consolePanel) recent() bool { return time.Since(c.latest.Time) < 6*time.Second }

// filter chooses the entries to show, and returns all of them.
func (c *consolePanel) filter() []console.Entry {
	entries, search := c.log.Entries(), strings.ToLower(c.search)
	c.shown, c.counts = c.shown[:0], [len(severities)]int{}
	for _, e := range entries {
		severity := severityOf(e.Level)
		c.counts[severity]++
		c.latest = e
		if !c.hidden[severity] && (search == "" || strings.Contains(strings.ToLower(e.Text), search)) {
			c.shown = append(c.shown, e)
		}
	}
	return entries
}

func (c *consolePanel) show() {
	c.toolbar()
	var size imgui.Vec2
	if c.selected.Number != 0 {
		size.X = imgui.ContentRegionAvail().X * 0.42
	}
	if imgui.BeginChildStrV("entries", size, 0, 0) {
		if len(c.shown) == 0 {
			gui.TextDim("Nothing to show. What scripts, shaders and the editor log appears here.")
		}
		atEnd := imgui.ScrollY() >= imgui.ScrollMaxY()
		for i := range visibleRows(len(c.shown), rowHeight) {
			c.row(c.shown[i])
		}
		if atEnd || c.follow {
			imgui.SetScrollHereYV(1)
			c.follow = false
		}
	}
	imgui.EndChild()
	if c.selected.Number != 0 {
		imgui.SameLine()
		c.detail()
	}
}

func (c *consolePanel) toolbar() {
	if imgui.Button("Clear") {
		c.log.Clear()
		c.selected = console.Entry{}
	}
	for i, s := range severities {
		imgui.SameLineV(0, 4)
		button := gui.Button{ID: s.name, Icon: s.icon, Caption: strconv.Itoa(c.counts[i]), Tip: "Show or hide " + s.name, On: !c.hidden[i]}
		if button.On {
			button.Color = s.color
		}
		if button.Show() {
			c.hidden[i] = !c.hidden[i]
			c.filter()
		}
	}
	imgui.SameLine()
	if searchBox("Filter", &c.search, 200) {
		c.filter()
	}
	if c.selected.Number != 0 {
		imgui.SameLine()
		if imgui.Button("Copy message") {
			imgui.SetClipboardText(strings.TrimSpace(c.selected.Text + "\n" + c.selected.Detail))
		}
	}
}

func (c *consolePanel) row(e console.Entry) {
	selected, severity := e.Number == c.selected.Number, severities[severityOf(e.Level)]
	r := addRow(e.Number, selected)
	if r.clicked {
		if c.selected = e; selected {
			c.selected = console.Entry{}
		}
	}
	r.icon(severity.icon, severity.color)
	r.text(gui.Dim, e.Time.Format("15:04:05"))
	if e.Count > 1 {
		r.text(gui.Accent, "×"+strconv.Itoa(e.Count))
	}
	if e.Place != "" {
		r.text(gui.Link, e.Place[strings.LastIndexAny(e.Place, `/\`)+1:])
	}
	r.text(gui.Foreground, shorten(strings.TrimPrefix(e.Text, e.Place+": "), c.folder))
}

// shorten leaves a folder out of the paths in a message, so that its cause fits on a line.
func shorten(message, folder string) string {
	if filepath.Dir(folder) == folder {
		return message
	}
	return strings.NewReplacer(folder+string(filepath.Separator), "", filepath.ToSlash(folder)+"/", "").Replace(message)
}

func (c *consolePanel) detail() {
	imgui.PushStyleColorVec4(imgui.ColChildBg, gui.Backdrop)
	imgui.PushIDInt(int32(c.selected.Number)) // each starts at its top
	if imgui.BeginChildStrV("detail", imgui.Vec2{}, imgui.ChildFlagsAlwaysUseWindowPadding, 0) {
		gui.TextWrapped(severities[severityOf(c.selected.Level)].color, c.selected.Text)
		gui.PushMono()
		if c.selected.Place != "" {
			gui.TextWrapped(gui.Link, c.selected.Place)
		}
		gui.TextWrapped(gui.Foreground, c.selected.Detail)
		imgui.PopFont()
	}
	imgui.EndChild()
	imgui.PopID()
	imgui.PopStyleColor()
}
