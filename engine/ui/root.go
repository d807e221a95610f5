package ui

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Options connects a root to its window. Each may be nil.
type Options struct {
	// Without these two, text is copied and pasted within the root alone.
	Clipboard    func() string
	SetClipboard func(text string)

	// ButtonLabel names a key in the user's layout, for key buttons and for a
	// text field's shortcuts. Nil means [input.Button.Label].
	ButtonLabel func(input.Button) string

	// Image returns what to show for an image that a widget or a skin has, such as its reloaded
	// version. It is never given nil, and must not return it. Call [Root.Refresh] when an answer changes.
	Image func(*asset.Image) *asset.Image
}

// Tick is what a root needs to know in each frame.
type Tick struct {
	Width, Height int     // of the picture, in pixels; with 0, as when minimised, the last size stays
	Scale         float32 // the display's; 0 means 1
	Elapsed       float32 // real seconds since the last frame, whether or not the game is paused
	NoCursor      bool    // the cursor is captured, so the mouse works no widget
}

// Root is a stack of screens, with the layer that shows them. Roots share
// nothing, and one that is not updated stays as it is.
type Root struct {
	options Options
	theme   Theme
	onCue   func(Cue)
	screens []*Screen

	queue   *input.Queue // of the last Update
	frame   Tick
	metrics *Metrics
	painter Painter
	stale   bool // the layout or the focus may be out of date
	dirty   bool // the layer is

	now, blinkFrom float64 // seconds
	clipboard      string

	pointerState
	buttonState
	dragState
	tip tooltipState
}

// New returns a root with no screen, which lays out for 1280 by 720 pixels until its first Update.
func New(o Options) *Root {
	if o.ButtonLabel == nil {
		o.ButtonLabel = input.Button.Label
	}
	r := &Root{options: o, frame: Tick{Width: 1280, Height: 720, Scale: 1}}
	r.painter.layer = render.NewLayer(render.LayerOptions{Order: math.MaxInt32, Screen: true})
	return r
}

// Theme returns what SetTheme was last given.
func (r *Root) Theme() Theme { return r.theme }

// SetTheme changes the look of every screen.
func (r *Root) SetTheme(t Theme) {
	if t.PixelArt != r.theme.PixelArt {
		o := r.painter.layer.Options()
		if o.Filter = asset.FilterLinear; t.PixelArt {
			o.Filter = asset.FilterNearest
		}
		r.painter.layer.SetOptions(o)
	}
	if t != r.theme {
		r.theme, r.metrics = t, nil
	}
}

// Refresh has the next layout ask [Options.Image] about every image again.
func (r *Root) Refresh() { r.stale = true }

// Update takes from the queue the events that are the UI's, and acts on them.
// Call it in each frame, just before [input.Queue.BeginFrame].
func (r *Root) Update(q *input.Queue, f Tick) {
	if f.Width <= 0 || f.Height <= 0 {
		f.Width, f.Height = r.frame.Width, r.frame.Height
	}
	f.Scale = cmp.Or(length(f.Scale), 1)
	if f.Width != r.frame.Width || f.Height != r.frame.Height || f.Scale != r.frame.Scale || f.NoCursor != r.frame.NoCursor {
		r.stale = true
	}
	r.frame, r.now = f, r.now+float64(length(f.Elapsed))
	if q != r.queue { // the release of what is held will go to the other
		r.queue, r.held, r.heldOn, r.keyPressed = q, input.Event{}, nil, nil
	}
	q.Offer(r.take)
	r.muteText = false
	r.dropStaleCapture()
	r.closeStalePopups()
	r.repeatPad()
	r.settle()
	r.settleTooltip()
}

// Layer returns the screen layer that shows the UI, having brought it up to
// date. It is the same layer every time, and starts with the Order math.MaxInt32.
func (r *Root) Layer() *render.Layer {
	r.settle()
	p := &r.painter
	r.settleTooltip()
	now := r.highlights()
	if !r.dirty && now == p.highlights {
		return p.layer
	}
	r.dirty = false
	*p = Painter{Metrics: r.metrics, layer: p.layer, Clip: r.picture(), Opacity: 1, highlights: now}
	p.layer.Clear()
	for _, s := range r.screens {
		if s.options.Kind == Modal {
			p.DrawRect(r.picture().Expand(p.grid()-1), p.Backdrop)
		}
		if !s.covered {
			p.InHUD = s.options.Kind == HUD
			p.DrawChild(&s.frame.Node)
		}
	}
	p.InHUD = false
	r.paintDragged(p)
	if r.tip.shown {
		p.DrawChild(&r.tip.screen.frame.Node)
	}
	return p.layer
}

func (r *Root) highlights() highlights {
	h := highlights{focused: r.focused(), hovered: r.hovered, pressed: r.pressed, dragged: r.dragged}
	h.caretOn = h.focused != nil && h.focused.field != nil && math.Mod(r.now-r.blinkFrom, 1) < 0.6
	if r.keyPressed != nil {
		h.pressed, h.hovered = r.keyPressed, r.keyPressed
	}
	if r.dragged != nil {
		h.target, h.draggedAt = r.dragPlace()
	}
	return h
}

// shown yields the screens that can be seen, from the top: the tooltip's first.
func (r *Root) shown(yield func(*Screen) bool) {
	if r.settleTooltip(); r.tip.shown && !yield(r.tip.screen) {
		return
	}
	for _, s := range slices.Backward(r.screens) {
		if !s.covered && !yield(s) {
			return
		}
	}
}

// Metrics returns the theme and the scale that the widgets are laid out by.
func (r *Root) Metrics() *Metrics {
	r.settle()
	return r.metrics
}

// Time returns the sum of every [Tick.Elapsed], in seconds.
func (r *Root) Time() float64 { return r.now }

// ButtonLabel names a key or a button, as [Options.ButtonLabel] does.
func (r *Root) ButtonLabel(b input.Button) string { return r.options.ButtonLabel(b) }

// Find returns the widget that is shown with exactly this text, label or
// placeholder, or nil. It looks from the top screen down, and in each prefers a control.
func (r *Root) Find(text string) *Node {
	r.settle()
	if text == "" {
		return nil
	}
	for s := range r.shown {
		control := s.frame.first(func(n *Node) bool { return n.self.Traits().Role == RoleControl && n.named(text) })
		if n := cmp.Or(control, s.frame.first(func(n *Node) bool { return n.named(text) })); n != nil {
			return n
		}
	}
	return nil
}

// Texts returns all that [Root.Find] would find a widget by, from the top screen down.
func (r *Root) Texts() (all []string) {
	r.settle()
	for s := range r.shown {
		s.frame.walk(func(n *Node) bool {
			for _, text := range n.self.Texts() {
				if text != "" {
					all = append(all, text)
				}
			}
			return true
		})
	}
	return all
}

func (r *Root) picture() math32.Box2 {
	return math32.Rect(0, 0, float32(r.frame.Width), float32(r.frame.Height))
}

// settle brings the layout, the focus and what is under the cursor up to date.
func (r *Root) settle() {
	if !r.stale && r.metrics != nil {
		return
	}
	scale := r.frame.Scale
	if fit := length(r.theme.FitHeight); fit > 0 {
		scale = float32(r.frame.Height) / fit
	}
	if r.theme.PixelArt {
		scale = max(math32.Floor(scale), 1)
	}
	if scale = math32.Clamp(scale, 1.0/16, 64); r.metrics == nil || r.metrics.Scale != scale {
		r.metrics = &Metrics{r.theme.resolved(), scale, r.options.Image}
	}
	r.stale, r.dirty = false, true
	covered := false
	for _, s := range slices.Backward(r.screens) {
		s.covered = covered && s.navigable()
		covered = covered || s.options.Kind == Menu
	}
	for _, s := range r.screens { // from the bottom, since a popup follows a widget under it
		if s.covered {
			continue
		}
		if n := s.options.Beside; n != nil {
			s.placeBeside(r.metrics, n.rect(), r.picture())
		} else {
			r.metrics.Place(&s.frame.Node, r.picture())
		}
		s.settleFocus()
	}
	r.settlePointer()
}

// Copy puts text on the clipboard.
func (r *Root) Copy(text string) {
	if r.clipboard = text; r.options.SetClipboard != nil {
		r.options.SetClipboard(text)
	}
}

// Paste returns the text on the clipboard.
func (r *Root) Paste() string {
	if r.options.Clipboard != nil {
		return r.options.Clipboard()
	}
	return r.clipboard
}
