// Package simnet is a network in memory on a simulated clock, with seeded delay, loss and reordering.
// Tests of a game over a bad network are then exact, and take no real time. It is for one goroutine.
package simnet

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ingot3d/ingot/netplay"
)

// Conditions are how bad a network is. The zero value is perfect.
type Conditions struct {
	RoundTrip time.Duration
	Jitter    time.Duration // each message is this much early or late at most, so datagrams overtake each other
	Loss      float64       // the share of packets, each way; a reliable message then takes another round trip
	Repeats   float64       // the share of datagrams that arrive twice
}

// Network joins clients to one server, for which it is the [netplay.Listener].
type Network struct {
	Conditions Conditions // may be changed at any time

	now     time.Duration
	random  *rand.Rand
	waiting []*Conn
	spare   [][]byte
}

// New returns a network at time 0.
func New(seed uint64, c Conditions) *Network {
	return &Network{Conditions: c, random: rand.New(rand.NewPCG(seed, 0))}
}

// Advance moves the clock on, and returns the new time.
func (n *Network) Advance(d time.Duration) time.Duration {
	n.now += d
	return n.now
}

// Now returns the time, for a server's or client's Update.
func (n *Network) Now() time.Duration { return n.now }

// Dial is for [netplay.ClientOptions]. The result is a *[Conn].
func (n *Network) Dial() netplay.Conn {
	client, server := &Conn{network: n}, &Conn{network: n}
	client.other, server.other = server, client
	n.waiting = append(n.waiting, server)
	return client
}

// Accept returns the server's end of a connection that was dialled, or nil.
func (n *Network) Accept() netplay.Conn {
	if len(n.waiting) == 0 {
		return nil
	}
	c := n.waiting[0]
	n.waiting = slices.Delete(n.waiting, 0, 1)
	return c
}

func (n *Network) delay() time.Duration {
	return max(n.Conditions.RoundTrip/2+time.Duration((2*n.random.Float64()-1)*float64(n.Conditions.Jitter)), 0)
}

func (n *Network) lost() bool { return n.random.Float64() < n.Conditions.Loss }

// Conn is one end of a connection.
type Conn struct {
	network *Network
	other   *Conn
	inbox   []packet // in order of arrival
	ordered time.Duration
	lent    []byte

	cut, closed bool
	farewell    *netplay.Farewell
	endsAt      time.Duration
}

type packet struct {
	netplay.Message
	at time.Duration
}

// Cut loses all that either end sends from now on, and tells neither, as a pulled cable or a killed process does.
func (c *Conn) Cut() { c.cut, c.other.cut = true, true }

// Send is that of [netplay.Conn].
func (c *Conn) Send(m netplay.Message) {
	n, to := c.network, c.other
	if c.cut || c.closed || to.closed {
		return
	}
	if m.Reliable {
		at := n.now + n.delay()
		for tries := 0; tries < 16 && n.lost(); tries++ {
			at += n.Conditions.RoundTrip
		}
		to.ordered = max(to.ordered, at)
		to.deliver(m, to.ordered)
	} else if !n.lost() && len(m.Data) <= netplay.MaxDatagramBytes {
		if to.deliver(m, n.now+n.delay()); n.random.Float64() < n.Conditions.Repeats {
			to.deliver(m, n.now+n.delay())
		}
	}
}

func (c *Conn) deliver(m netplay.Message, at time.Duration) {
	var room []byte
	if spare := &c.network.spare; len(*spare) > 0 {
		room, *spare = (*spare)[len(*spare)-1], (*spare)[:len(*spare)-1]
	}
	m.Data = append(slices.Grow(room[:0], 256), m.Data...)
	i, _ := slices.BinarySearchFunc(c.inbox, at, func(p packet, at time.Duration) int { return cmp.Or(cmp.Compare(p.at, at), -1) })
	c.inbox = slices.Insert(c.inbox, i, packet{m, at})
}

// Receive is that of [netplay.Conn].
func (c *Conn) Receive() (netplay.Message, bool) {
	if c.lent != nil && cap(c.lent) <= 2*netplay.MaxDatagramBytes {
		c.network.spare = append(c.network.spare, c.lent)
	}
	if c.lent = nil; len(c.inbox) == 0 || c.inbox[0].at > c.network.now {
		return netplay.Message{}, false
	}
	m := c.inbox[0].Message
	c.inbox, c.lent = slices.Delete(c.inbox, 0, 1), m.Data
	return m, true
}

var errClosed = errors.New("the connection is closed")

// Err is that of [netplay.Conn].
func (c *Conn) Err() error {
	if c.farewell != nil && c.network.now >= c.endsAt {
		return c.farewell
	}
	if c.closed {
		return errClosed
	}
	return nil
}

// Close is that of [netplay.Conn].
func (c *Conn) Close(why netplay.Farewell) {
	if !c.closed && !c.cut {
		c.other.farewell, c.other.endsAt = &why, c.network.now+c.network.delay()
	}
	c.closed, c.inbox = true, nil
}
