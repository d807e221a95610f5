package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/text"
)

// KeyButton shows a key or button, for a menu of controls. Worked like a
// [Button], it waits for another through [Root.Capture].
type KeyButton struct {
	Node
	setting setting
	options KeyButtonOptions
	shown   text.Layout
	waiting bool
}

// KeyButtonOptions describes a key button.
type KeyButtonOptions struct {
	Label    string
	Value    input.Button // zero shows a dash
	Prompt   string       // shown while it waits; "" means "Press a key…"
	OnChange func(b input.Button)
}

// NewKeyButton returns a key button.
func NewKeyButton(o KeyButtonOptions) *KeyButton {
	return &KeyButton{setting: setting{label: caption{content: o.Label}}, options: o}
}

// Value returns the key or button shown.
func (k *KeyButton) Value() input.Button { return k.options.Value }

// SetValue changes the key or button shown.
func (k *KeyButton) SetValue(b input.Button) {
	if b != k.options.Value {
		k.options.Value = b
		k.Repaint()
	}
}

// SetLabel changes the text beside the key.
func (k *KeyButton) SetLabel(text string) { k.setting.label.set(&k.Node, text) }

// Traits implements [Widget].
func (k *KeyButton) Traits() Traits { return Traits{Role: RoleControl} }

// Texts implements [Widget].
func (k *KeyButton) Texts() [3]string { return [3]string{k.setting.label.content} }

// Widths implements [Widget].
func (k *KeyButton) Widths(m *Metrics) Span {
	return k.setting.widths(m, &k.Node, Span{m.Pixels(m.ControlWidth), m.Pixels(m.ControlWidth / 2)})
}

// Heights implements [Widget].
func (k *KeyButton) Heights(m *Metrics, width float32) Span { return k.setting.heights(m, width) }

// Paint implements [Widget].
func (k *KeyButton) Paint(p *Painter, box math32.Box2) {
	well := k.setting.well(p.Metrics, k.setting.paint(p, &k.Node, box))
	look, name := p.Button, "–"
	if k.waiting {
		look, name = p.Pressed, cmp.Or(k.options.Prompt, "Press a key…")
	} else if k.options.Value != 0 {
		name = k.Root().ButtonLabel(k.options.Value)
	}
	p.DrawSkin(well, look)
	if well == box {
		p.DrawFocus(&k.Node, box, look.Radius)
	}
	k.shown.Set(name, k.setting.label.style)
	drawClipped(p, &k.shown, well, 0.5, textColor(p, &k.Node))
}

// Pointer implements [Widget].
func (k *KeyButton) Pointer(r *Root, e input.Event) { activateOnRelease(r, &k.Node, e) }

// Command implements [Widget].
func (k *KeyButton) Command(r *Root, c Command) bool {
	if c != CommandActivate {
		return false
	}
	r.CaptureFor(&k.Node, k.captured)
	k.waiting = true
	k.Repaint()
	r.Cue(CueClick)
	return true
}

func (k *KeyButton) captured(b input.Button) {
	k.waiting = false
	k.Repaint()
	if b == 0 || b == k.options.Value {
		return
	}
	k.options.Value = b
	if k.options.OnChange != nil {
		k.options.OnChange(b)
	}
}
