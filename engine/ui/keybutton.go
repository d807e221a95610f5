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
		k.repaint()
	}
}

// SetLabel changes the text beside the key.
func (k *KeyButton) SetLabel(text string) { k.setting.label.set(&k.Node, text) }

func (k *KeyButton) role() role       { return controlRole }
func (k *KeyButton) texts() [3]string { return [3]string{k.setting.label.content} }

func (k *KeyButton) widths(m *metrics) span {
	return k.setting.widths(m, &k.Node, span{m.px(m.ControlWidth), m.px(m.ControlWidth / 2)})
}

func (k *KeyButton) heights(m *metrics, width float32) span { return k.setting.heights(m, width) }

func (k *KeyButton) paint(p *painter, box math32.Box2) {
	well := k.setting.well(p.metrics, k.setting.paint(p, &k.Node, box))
	look, name := p.Button, "–"
	if k.waiting {
		look, name = p.Pressed, cmp.Or(k.options.Prompt, "Press a key…")
	} else if k.options.Value != 0 {
		name = k.owner().root.options.ButtonLabel(k.options.Value)
	}
	p.skin(well, look)
	if well == box {
		p.ring(&k.Node, box, look.Radius)
	}
	k.shown.Set(name, k.setting.label.style)
	p.clipped(&k.shown, well, 0.5, textColor(p, &k.Node))
}

func (k *KeyButton) pointer(r *Root, e input.Event) { r.activateOnRelease(&k.Node, e) }

func (k *KeyButton) command(r *Root, c command) bool {
	if c != activate {
		return false
	}
	r.Capture(k.captured)
	r.captor, k.waiting = &k.Node, true
	k.repaint()
	r.cue(CueClick)
	return true
}

func (k *KeyButton) captured(b input.Button) {
	k.waiting = false
	k.repaint()
	if b == 0 || b == k.options.Value {
		return
	}
	k.options.Value = b
	if k.options.OnChange != nil {
		k.options.OnChange(b)
	}
}
