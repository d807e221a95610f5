package shell

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/ingot3d/ingot/editor/internal/files"
	"github.com/ingot3d/ingot/editor/internal/gui"
)

// chooser is the dialog that asks for a file, to open or to write.
type chooser struct {
	heading string
	kinds   []files.Kind // to list; a name without one of their extensions gets that of the first
	saving  bool
	folder  string
	name    string
	// choose does the work. After an error the dialog stays open and shows it.
	choose func(path string) error
	then   func() // follows a success; may be nil

	listed    string // the folder that entries are of
	entries   []files.Entry
	problem   string
	replacing string // the file that the user has been warned of
	focused   bool
}

func (c *chooser) title() string { return c.heading }

func (c *chooser) show() func() {
	const width = 560
	if c.listed != c.folder {
		c.list()
	}
	if (gui.Button{ID: "up", Icon: gui.IconUp, Tip: "Go to the parent folder", Off: filepath.Dir(c.folder) == c.folder}).Show() {
		c.folder = filepath.Dir(c.folder)
	}
	imgui.SameLine()
	gui.TextDim(fitEnd(c.folder, width-40))
	accepted := c.showEntries(width)

	imgui.AlignTextToFramePadding()
	gui.Text("Name")
	imgui.SameLine()
	if !c.focused && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHere()
		c.focused = true
	}
	imgui.SetNextItemWidth(width - gui.TextWidth("Name") - 8)
	if imgui.InputTextWithHint("##name", "A name in this folder, or a path", &c.name, imgui.InputTextFlagsAutoSelectAll, nil) {
		c.problem, c.replacing = "", ""
	}
	imgui.PushTextWrapPosV(imgui.CursorPosX() + width)
	gui.TextColored(gui.Warning, c.problem)
	imgui.PopTextWrapPos()

	cancelled := false
	abandon := answer{label: "Cancel", key: onEscape, then: func() { cancelled = true }}
	if pressed := showAnswers(width, abandon, answer{label: c.verb(), key: onEnter, then: func() { accepted = true }}); pressed != nil {
		pressed()
	}
	switch {
	case cancelled:
		return func() {}
	case accepted && c.accept():
		return func() {
			if c.then != nil {
				c.then()
			}
		}
	}
	return nil
}

func (c *chooser) verb() string {
	switch {
	case c.replacing != "":
		return "Replace"
	case c.saving:
		return "Save"
	}
	return "Open"
}

func (c *chooser) list() {
	entries, err := files.List(c.folder)
	c.listed, c.problem, c.replacing = c.folder, "", ""
	c.entries = slices.DeleteFunc(entries, func(e files.Entry) bool { return e.Kind != files.Folder && !slices.Contains(c.kinds, e.Kind) })
	if err != nil {
		c.problem = err.Error()
	}
}

// showEntries reports whether a file was double-clicked.
func (c *chooser) showEntries(width float32) (accepted bool) {
	imgui.PushStyleColorVec4(imgui.ColChildBg, gui.Backdrop)
	height := min(12*rowHeight, max(3*rowHeight, imgui.MainViewport().Size().Y-220))
	if imgui.BeginChildStrV("entries", imgui.Vec2{X: width, Y: height}, imgui.ChildFlagsAlwaysUseWindowPadding, 0) {
		if len(c.entries) == 0 {
			gui.TextDim("No folders here, and no " + strings.ToLower(c.kinds[0].String()) + "s.")
		}
		for i := range visibleRows(len(c.entries), rowHeight) {
			e := c.entries[i]
			r := addRow(i, e.Name == c.name)
			look := lookOfFile(e)
			r.icon(look.Icon, look.Color)
			r.text(gui.Foreground, e.Name)
			switch {
			case r.doubleClicked && e.Kind == files.Folder:
				c.folder, c.focused = e.Path, false
			case r.doubleClicked:
				c.name, accepted = e.Name, true
			case r.clicked && e.Kind != files.Folder && e.Name != c.name:
				c.name, c.problem, c.replacing = e.Name, "", ""
			}
		}
	}
	imgui.EndChild()
	imgui.PopStyleColor()
	return accepted
}

// accept acts on the name, and reports whether the dialog is done.
func (c *chooser) accept() bool {
	c.focused = false
	path := files.Typed(c.folder, c.name)
	if files.IsFolder(path) {
		c.folder, c.name = path, ""
		return false
	}
	if !slices.Contains(c.kinds, files.KindOf(path)) && (c.saving || !files.Exists(path)) {
		path += "." + strings.ToLower(c.kinds[0].String())
	}
	switch {
	case c.saving && !files.IsFolder(filepath.Dir(path)):
		c.problem = "There is no folder " + filepath.Dir(path) + "."
	case c.saving && files.Exists(path) && c.replacing != path:
		c.problem, c.replacing = filepath.Base(path)+" exists already. Replace it?", path
	default:
		err := c.choose(path)
		if err == nil {
			return true
		}
		c.problem = shorten(err.Error(), c.folder)
	}
	return false
}

// fitEnd shortens a path to a width by dropping its beginning.
func fitEnd(path string, width float32) string {
	for runes := []rune(path); len(runes) > 1 && gui.TextWidth(path) > width; runes = runes[1:] {
		path = "…" + string(runes[1:])
	}
	return path
}
