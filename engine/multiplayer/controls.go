package multiplayer

import (
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/internal/suggest"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/netplay"
)

// An action is sent as its flags and two bytes: a value from 0 to 255 and a zero, or the top half of a float32 of the mouse's travel.
// A press is a change in a count, so a guess that repeats an input presses nothing, and one that is late is not lost.
const (
	actionBytes = 3
	valueBytes  = 4

	flagDown, flagTravel = 1, 2
	pressOne, pressCount = 4, 0xfc
)

// controls turns the actions of players at this machine into bytes, and everyone's bytes into what scripts read.
type controls struct {
	actions, values []string
	locals          []local
	seats           []*input.Remote
	nobody          *input.Remote
}

// local is a player at this machine.
type local struct {
	devices input.Devices
	own     []string // for each action, that of this player alone
	flags   []byte
	values  []float32
}

var ownAction = regexp.MustCompile(`^p[1-9]\.`)

func newControls(o *Options, defined *input.Actions, locals int, raw func()) (*controls, error) {
	c := &controls{actions: o.Actions, values: o.Values, nobody: input.NewRemote(defined, raw)}
	var all []string
	for a := range defined.All() {
		if all = append(all, a.Name); o.Actions == nil && !ownAction.MatchString(a.Name) {
			c.actions = append(c.actions, a.Name)
		}
	}
	for _, name := range c.actions {
		if !slices.Contains(all, name) {
			return nil, fmt.Errorf("multiplayer: no action %.80q; %s", name, suggest.Advice(name, all))
		}
	}
	if most := min(255, netplay.MaxFrameBytes/max(o.seats(), 1)-1); c.size() > most {
		return nil, fmt.Errorf("multiplayer: %d actions and %d values take %d bytes, and with %d players the limit is %d; list those that steps read in Options.Actions",
			len(c.actions), len(c.values), c.size(), o.seats(), most)
	}
	for range o.seats() {
		c.seats = append(c.seats, input.NewRemote(defined, raw))
	}
	for i := range locals {
		l := local{devices: devicesOf(o, i, locals), flags: make([]byte, len(c.actions)), values: make([]float32, len(c.values))}
		for _, name := range c.actions {
			l.own = append(l.own, fmt.Sprintf("p%d.%s", i+1, name))
		}
		c.locals = append(c.locals, l)
	}
	return c, nil
}

func devicesOf(o *Options, local, locals int) input.Devices {
	switch {
	case locals == 1:
		return input.Devices{}
	case local < len(o.Devices):
		return o.Devices[local]
	case local == 0:
		return input.Devices{Keyboard: true, Pad: locals}
	}
	return input.Devices{Pad: local}
}

func (c *controls) size() int { return max(actionBytes*len(c.actions)+valueBytes*len(c.values), 1) }

func (c *controls) pack(to []byte, l *local, in *input.State) {
	for i, name := range c.actions {
		flags := &l.flags[i]
		r, own := in.Read(name, l.devices, *flags&flagDown != 0), in.Read(l.own[i], input.Devices{}, false)
		if *flags &= pressCount; r.Pressed || own.Pressed {
			*flags += pressOne
		}
		if r.Down || own.Down {
			*flags |= flagDown
		}
		to[0], to[1] = *flags, byte(math32.Round(255*min(max(r.Value, own.Value), 1)))
		if travel := max(r.Travel, own.Travel); travel > 0 {
			to[0] |= flagTravel
			binary.BigEndian.PutUint16(to[1:], uint16((math.Float32bits(travel)+1<<15)>>16))
		}
		to = to[actionBytes:]
	}
	for i, value := range l.values {
		binary.LittleEndian.PutUint32(to[valueBytes*i:], math.Float32bits(value))
	}
}

// unpack gives a seat its input, which may be anything that a client chose to send. Last is that of the step before.
func (c *controls) unpack(seat int, p netplay.Player, last []byte) {
	for i, name := range c.actions {
		now, before := p.Input[actionBytes*i:], last[actionBytes*i]
		r := input.Reading{Down: now[0]&flagDown != 0, Value: float32(now[1]) / 255}
		if p.Status == netplay.Playing && p.Was == netplay.Playing {
			r.Pressed = (now[0]^before)&pressCount != 0
		} else {
			r.Pressed = r.Down
		}
		if now[0]&flagTravel != 0 {
			r.Value, r.Travel = 0, math32.Abs(tame(uint32(binary.BigEndian.Uint16(now[1:]))<<16))
		}
		c.seats[seat].Set(name, r, before&flagDown != 0)
	}
}

// largest bounds the numbers that a client can put into the simulation.
const largest = 1e6

func tame(bits uint32) float32 {
	if x := math.Float32frombits(bits); !math32.IsNaN(x) {
		return math32.Clamp(x, -largest, largest)
	}
	return 0
}

func (c *controls) of(seat int) *input.State {
	if seat < 0 || seat >= len(c.seats) {
		return &c.nobody.State
	}
	return &c.seats[seat].State
}

// InputOf returns the actions of the player in a seat, in a fixed step: for a system, or a script whose entity has no
// [Owner]. Outside the steps of a game it is the context's own input.
func InputOf(ctx *script.Context, seat int) *input.State {
	if t := scene.Service[*table](ctx.Scene()); t != nil && t.stepping {
		return t.session.match.controls.of(seat)
	}
	return ctx.Input()
}

// SetValue sets one of [Options].Values for the player who owns a script's entity, if they are at this machine. Call it in
// OnUpdate, with what a step cannot read, such as the point under the cursor. It is sent with each step's actions until it is set again.
func SetValue(ctx *script.Context, name string, value float32) {
	if m, seat, i := findValue(ctx, name); m != nil && m.localOf(seat) >= 0 && !m.table.stepping {
		m.controls.locals[m.localOf(seat)].values[i] = value
	}
}

// Value returns what the owner of a script's entity sent for the last step. It is within a million of 0, and otherwise whatever their machine chose.
func Value(ctx *script.Context, name string) float32 {
	m, seat, i := findValue(ctx, name)
	if m == nil || seat < 0 || (seat+1)*m.controls.size() > len(m.table.kept.Inputs) {
		return 0
	}
	return tame(binary.LittleEndian.Uint32(m.table.kept.Inputs[seat*m.controls.size()+actionBytes*len(m.controls.actions)+valueBytes*i:]))
}

func findValue(ctx *script.Context, name string) (m *match, seat, index int) {
	s := Of(ctx)
	if s == nil {
		return nil, -1, -1
	}
	if index = slices.Index(s.options.Values, name); index < 0 {
		ctx.Fail(fmt.Errorf("multiplayer: no value %.80q in Options.Values; %s", name, suggest.Advice(name, s.options.Values)))
	}
	if index < 0 || s.match == nil || s.match.table == nil {
		return nil, -1, -1
	}
	return s.match, s.match.table.seatOf(ctx.Entity()), index
}

func (m *match) inputOf(e ecs.Entity) *input.State { return m.controls.of(m.table.seatOf(e)) }
