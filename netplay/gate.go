package netplay

import (
	"fmt"
	"slices"
	"time"

	"github.com/ingot3d/ingot/netplay/internal/wire"
)

// A connection has helloTimeout in which to say who it is. Past maxWaiting, the one that has waited longest is closed.
const (
	helloTimeout = 5 * time.Second
	maxWaiting   = 1024
)

// Request is someone who asks to join. Its texts are what they sent, and are printable.
type Request struct {
	Room, Name string
	Token      string // for the game to check, as a password or a signed pass is; it is as it was sent
	Spectator  bool

	conn   Conn
	game   Game
	ticket string
}

// Refuse closes the request's connection, with a reason for the player.
func (r *Request) Refuse(reason string) { r.conn.Close(Farewell{reason, true}) }

// Check returns nil if the request is for a game, as [Server.Game] gives it, and otherwise words for the player.
// [Server.Join] checks too: this is for refusing someone before a room is made for them.
func (r *Request) Check(g Game) error { return g.admits(&r.game, "the server") }

// Gate reads the requests of a listener's new connections. A [Server] has its own: use one to share a listener among rooms.
type Gate struct {
	Listener Listener
	waiting  []arrival
}

type arrival struct {
	conn Conn
	at   time.Duration
}

// Update appends the requests that have arrived. Pass each to [Server.Join], or refuse it. The time is from any clock that does not go back.
func (g *Gate) Update(requests []*Request, now time.Duration) []*Request {
	for n := 0; n < maxWaiting && g.Listener != nil; n++ {
		conn := g.Listener.Accept()
		if conn == nil {
			break
		}
		g.waiting = append(g.waiting, arrival{conn, now})
	}
	g.waiting = slices.DeleteFunc(g.waiting, func(a arrival) bool {
		request, err := readHello(a.conn)
		switch {
		case err != nil:
			a.conn.Close(Farewell{err.Error(), true})
		case request != nil:
			requests = append(requests, request)
		case a.conn.Err() != nil || now-a.at > helloTimeout:
			a.conn.Close(Farewell{Reason: "the server heard nothing from your game"})
		default:
			return false
		}
		return true
	})
	if extra := len(g.waiting) - maxWaiting; extra > 0 {
		for _, a := range g.waiting[:extra] {
			a.conn.Close(Farewell{Reason: "the server is busy"})
		}
		g.waiting = slices.Delete(g.waiting, 0, extra)
	}
	return requests
}

// Close refuses those who wait.
func (g *Gate) Close(reason string) {
	for _, a := range g.waiting {
		a.conn.Close(Farewell{reason, true})
	}
	g.waiting = nil
}

// readHello returns nothing if none has come.
func readHello(conn Conn) (*Request, error) {
	m, ok := conn.Receive()
	if !ok {
		return nil, nil
	}
	r := wire.Reader{Data: m.Data}
	if !m.Reliable || len(m.Data) > MaxRequestBytes || r.Int(255) != hello {
		r.Fail()
	}
	if version := r.Count(); r.Err == nil && version != protocol {
		return nil, fmt.Errorf("the server speaks version %d of the protocol, and your game version %d; you need the same version of the game", protocol, version)
	}
	request := &Request{
		game: readGame(&r), Room: r.Text(MaxNameBytes), Name: r.Text(MaxNameBytes), Token: string(r.Bytes(MaxTokenBytes)),
		ticket: r.Text(ticketBytes), Spectator: r.Bool(), conn: conn,
	}
	if r.Done() != nil {
		return nil, errNonsense
	}
	return request, nil
}
