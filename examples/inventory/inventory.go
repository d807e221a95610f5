package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/examples/inventory/internal/art"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

// pocket is a slot, and the item that it shows.
type pocket struct {
	*ui.Slot
	takes kind
	item  *item // nil when empty
}

func (p *pocket) fits(it *item) bool { return it == nil || p.takes == sundry || p.takes == it.kind }

func (p *pocket) put(it *item) {
	p.Clear()
	p.SetTooltip(nil)
	if p.item = it; it != nil {
		p.Add(ui.NewImage(ui.ImageOptions{Image: art.Icon(it.icon)}))
		p.SetTooltip(tight(ui.NewColumn(heading(it.name), ui.NewLabel(it.about))))
	}
}

type inventory struct {
	worn                  [sundry]*pocket
	pack                  [24]*pocket
	attack, defence, load *ui.ProgressBar
}

func newInventory() *inventory {
	bar := func(shades string) *ui.ProgressBar {
		return ui.NewProgressBar(ui.ProgressBarOptions{Filled: art.Bar(shades)})
	}
	v := &inventory{attack: bar("rRR"), defence: bar("BDD"), load: bar("GFF")}
	for k, name := range [...]string{weapon: "Weapon", shield: "Shield", helmet: "Helmet"} {
		v.worn[k] = v.newPocket(name, kind(k))
	}
	for i := range v.pack {
		v.pack[i] = v.newPocket(fmt.Sprint("Pack ", i+1), sundry)
	}
	for i := range len(items) - 1 {
		v.pack[i].put(&items[i])
	}
	v.worn[helmet].put(&items[len(items)-1])
	v.showStats()
	return v
}

func (v *inventory) newPocket(name string, takes kind) *pocket {
	p := &pocket{takes: takes}
	p.Slot = ui.NewSlot(ui.SlotOptions{
		Name: name,
		// The two change places, so each must fit where the other was.
		Accepts: func(from *ui.Slot) bool {
			other := from.Widget().(*pocket)
			return p.fits(other.item) && other.fits(p.item)
		},
		OnDrop: func(from *ui.Slot) {
			other, mine := from.Widget().(*pocket), p.item
			p.put(other.item)
			other.put(mine)
			v.showStats()
		},
	})
	return ui.Styled(p, ui.Style{Width: 24, Height: 24})
}

func (v *inventory) showStats() {
	attack, defence, load := 1, 1, 0
	for _, p := range v.worn {
		if it := p.item; it != nil {
			attack, defence, load = attack+it.attack, defence+it.defence, load+it.weight
		}
	}
	show := func(bar *ui.ProgressBar, name string, value, most int) {
		bar.SetLabel(fmt.Sprint(name, " ", value))
		bar.SetValue(float32(value) / float32(most))
	}
	show(v.attack, "Attack", attack, 10)
	show(v.defence, "Defence", defence, 10)
	show(v.load, "Load", load, 16)
}

var orders = []func(a, b *item) int{
	func(a, b *item) int { return cmp.Compare(a.kind, b.kind) },
	func(a, b *item) int { return cmp.Compare(a.name, b.name) },
	func(a, b *item) int { return cmp.Compare(b.weight, a.weight) },
}

func (v *inventory) sort(order int) {
	var held []*item
	for _, p := range v.pack {
		if p.item != nil {
			held = append(held, p.item)
		}
		p.put(nil)
	}
	slices.SortStableFunc(held, orders[order])
	for i, it := range held {
		v.pack[i].put(it)
	}
}

func (v *inventory) heroPanel() *ui.Box {
	worn := tight(ui.NewGrid(len(v.worn), v.worn[weapon], v.worn[shield], v.worn[helmet]))
	for _, part := range []string{"Hand", "Arm", "Head"} {
		worn.Add(ui.Styled(ui.NewLabel(part), ui.Style{TextColor: art.Color('l'), TextAlign: text.AlignCenter}))
	}
	return ui.Styled(ui.NewPanel(
		ui.NewRow(portrait("wren"), tight(ui.NewColumn(heading("Wren"), ui.NewLabel("Scout"), ui.NewLabel("Level 4")))),
		worn,
		ui.NewSpacer(),
		tight(ui.NewColumn(v.attack, v.defence, v.load)),
	), ui.Style{Grow: 1})
}

func (v *inventory) packPanel() *ui.Box {
	grid := tight(ui.NewGrid(6))
	for _, p := range v.pack {
		grid.Add(p)
	}
	order := ui.NewDropdown(ui.DropdownOptions{Label: "Sort by", Choices: []string{"Kind", "Name", "Weight"}, OnChange: v.sort})
	v.sort(order.Value())
	return ui.NewPanel(heading("Pack"), grid, order)
}

func tight[W ui.Widget](w W) W { return ui.Styled(w, ui.Style{Spacing: opt.Of[float32](1)}) }
