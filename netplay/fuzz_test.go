package netplay_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/netplay"
)

func FuzzReplay(f *testing.F) {
	data, err := os.ReadFile("testdata/v1.replay")
	require.NoError(f, err)
	f.Add(data[:300])
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := netplay.OpenReplay(&tally{}, game, data)
		if err != nil || playAll(r) != nil {
			return
		}
		first, last := r.Range()
		require.Equal(t, last, r.Step())
		require.NoError(t, r.Seek(first))
		require.Equal(t, first, r.Step())
	})
}

// tampering replaces some of a connection's messages, in one direction.
type tampering struct {
	netplay.Conn
	incoming bool
	skip     int // messages before the first
	data     []byte
	seen     func([]byte)
}

func (c *tampering) tamper(m netplay.Message, incoming bool) netplay.Message {
	if incoming == c.incoming {
		if c.skip--; c.seen != nil && c.skip == -1 {
			c.seen(m.Data)
		} else if c.seen == nil && c.skip < 0 && c.skip >= -2 {
			m.Data = c.data
		}
	}
	return m
}

func (c *tampering) Send(m netplay.Message) { c.Conn.Send(c.tamper(m, false)) }

func (c *tampering) Receive() (netplay.Message, bool) {
	m, ok := c.Conn.Receive()
	if ok {
		m = c.tamper(m, true)
	}
	return m, ok
}

// FuzzWire has one connection of a match carry anything. The server and the other player must not suffer.
func FuzzWire(f *testing.F) {
	play := func(t testing.TB, c *tampering) {
		m := newMatch(t, 1, good, netplay.ServerOptions{})
		honest := m.join()
		m.join(func(o *netplay.ClientOptions) {
			o.Dial = func() netplay.Conn {
				c.Conn = m.network.Dial()
				return c
			}
		}).sim.flawAt = 10
		m.run(60)
		m.agrees(honest)
	}
	for skip := range 30 {
		for _, incoming := range []bool{false, true} {
			play(f, &tampering{incoming: incoming, skip: skip, seen: func(data []byte) { f.Add(incoming, uint8(skip), append([]byte(nil), data...)) }})
		}
	}
	f.Fuzz(func(t *testing.T, incoming bool, skip uint8, data []byte) {
		play(t, &tampering{incoming: incoming, skip: int(skip % 32), data: data})
	})
}
