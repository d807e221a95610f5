package dedicated

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"time"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/multiplayer"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/quicnet"
)

// Options describe a server. Only Setup is needed.
type Options struct {
	// Setup fills a room's new engine, and returns the session of [multiplayer.Use], with no game started. It is called for
	// several rooms at once, and first with the name "" as a check. Rooms may differ in their scenes, but not in their
	// [multiplayer.Options], actions or step rate. The name is a player's text, so never use it as a path.
	Setup  func(e *engine.Engine, room string) (*multiplayer.Session, error)
	Engine engine.Options // of each room, which has no window, GPU or speaker, and logs to Logger

	// Admit decides who may join or come back, before any room is made for them. Its error is shown to the player. It is
	// called for several at once, and may wait, though a client gives up after 5 s. Nil admits everyone.
	Admit func(*netplay.Request) error
	// Room gives each room its Spectators, Timeout, KeepSeat and OnDesync. The rest is ignored.
	Room netplay.ServerOptions

	Address string                // UDP; "" means ":7777"
	Host    string                // by which players reach it, for the invitation that is logged; "" means "localhost"
	Listen  quicnet.ListenOptions // limits on connections
	// Certificate and Key are PEM files, as a web site has. Or Identity is a file that keeps a self-signed pair, and is
	// made if it is missing. With none, and no Listen.Certificate, the invitation is new in each run.
	Certificate, Key, Identity string

	MaxRooms int           // 0 means 256
	Linger   time.Duration // for which a room with no players is kept; 0 means 30 s
	Grace    time.Duration // that a drain gives players to finish; 0 means 25 s, within Kubernetes' default of 30

	Replays string       // a folder that gets a file for each room; "" means none
	HTTP    string       // a TCP address for /healthz, /readyz and /metrics; "" means none
	Logger  *slog.Logger // nil means slog's default
}

func (o *Options) fill() {
	o.Address, o.Host, o.Logger = cmp.Or(o.Address, ":7777"), cmp.Or(o.Host, "localhost"), cmp.Or(o.Logger, slog.Default())
	o.MaxRooms, o.Linger, o.Grace = cmp.Or(o.MaxRooms, 256), cmp.Or(o.Linger, 30*time.Second), cmp.Or(o.Grace, 25*time.Second)
}

// Flags defines -address, -host, -certificate, -key, -identity, -max-rooms, -linger, -grace, -replays and -http,
// which set those options. Their defaults are the options' present values.
func (o *Options) Flags(f *flag.FlagSet) {
	d := *o
	d.fill()
	f.StringVar(&o.Address, "address", d.Address, "the UDP `address` to listen on")
	f.StringVar(&o.Host, "host", d.Host, "the `name` by which players reach this machine, for the invitation")
	f.StringVar(&o.Certificate, "certificate", d.Certificate, "a PEM `file` with the host's certificate")
	f.StringVar(&o.Key, "key", d.Key, "a PEM `file` with that certificate's key")
	f.StringVar(&o.Identity, "identity", d.Identity, "a `file` that keeps the invitation the same from run to run; it is made if missing")
	f.IntVar(&o.MaxRooms, "max-rooms", d.MaxRooms, "the most rooms at once")
	f.DurationVar(&o.Linger, "linger", d.Linger, "how long a room with no players is kept")
	f.DurationVar(&o.Grace, "grace", d.Grace, "how long players have to finish after SIGTERM")
	f.StringVar(&o.Replays, "replays", d.Replays, "a `folder` for a replay of each room")
	f.StringVar(&o.HTTP, "http", d.HTTP, "a TCP `address` for /healthz, /readyz and /metrics")
}

func (o *Options) check() error {
	switch {
	case o.Setup == nil:
		return errors.New("the options need a Setup")
	case o.MaxRooms < 0 || o.Linger < 0 || o.Grace < 0:
		return fmt.Errorf("the most rooms (%d), linger (%v) and grace (%v) cannot be negative", o.MaxRooms, o.Linger, o.Grace)
	case (o.Certificate == "") != (o.Key == ""):
		return errors.New("a certificate and its key go together; give both")
	case o.Certificate != "" && o.Identity != "", o.Listen.Certificate != nil && o.Certificate+o.Identity != "":
		return errors.New("give one certificate or one identity, not several")
	}
	return nil
}

// engine returns the options of a room's engine.
func (o *Options) engine(logger *slog.Logger) engine.Options {
	e := o.Engine
	e.Window, e.Speaker, e.Offscreen, e.Logger, e.Scene.Logger = engine.WindowSystem{}, audio.Speaker{}, false, logger, logger
	return e
}
