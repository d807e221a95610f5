// Package quicnet carries netplay over QUIC, with datagrams for inputs and a stream for states. It is always
// encrypted, and a client always authenticates the server: by its certificate, or by the fingerprint in an invitation.
package quicnet

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/internal/wire"
)

const protocol = "ingot-netplay"

// The application's error codes, which say whether a farewell is final.
const (
	codeFinal quic.ApplicationErrorCode = iota + 1
	codeRetry
)

// The lengths of a connection's queues. Datagrams past them are lost, and reliable messages that are not taken wait.
// One that cannot be sent because the other end does not read ends the connection.
const (
	datagramsIn, datagramsOut = 512, 16
	reliableIn, reliableOut   = 16, 256
	maxUnsentBytes            = 2 * netplay.MaxMessageBytes
)

// maxReasonBytes keeps a farewell within a packet.
const maxReasonBytes = 900

func config(streams int64) *quic.Config {
	return &quic.Config{
		EnableDatagrams: true, InitialPacketSize: 1200, DisablePathMTUDiscovery: true,
		HandshakeIdleTimeout: 5 * time.Second, MaxIdleTimeout: time.Minute,
		MaxIncomingStreams: streams, MaxIncomingUniStreams: -1,
	}
}

// conn is a [netplay.Conn]. Its goroutines do all the waiting.
type conn struct {
	ctx context.Context // whose cause is Err
	end context.CancelCauseFunc

	datagrams, reliable         chan []byte
	sendDatagrams, sendReliable chan []byte
	unsent                      atomic.Int64

	closing atomic.Pointer[netplay.Farewell] // what to tell the other end
}

func newConn() *conn {
	c := &conn{
		datagrams: make(chan []byte, datagramsIn), reliable: make(chan []byte, reliableIn),
		sendDatagrams: make(chan []byte, datagramsOut), sendReliable: make(chan []byte, reliableOut),
	}
	c.ctx, c.end = context.WithCancelCause(context.Background())
	return c
}

func (c *conn) Send(m netplay.Message) {
	if !m.Reliable {
		offer(c.sendDatagrams, bytes.Clone(m.Data))
		return
	}
	framed := append(binary.BigEndian.AppendUint32(nil, uint32(len(m.Data))), m.Data...)
	if c.unsent.Add(int64(len(framed))) > maxUnsentBytes || !offer(c.sendReliable, framed) {
		c.Close(netplay.Farewell{Reason: "the connection is too slow"})
	}
}

func offer(queue chan<- []byte, data []byte) bool {
	select {
	case queue <- data:
		return true
	default:
		return false
	}
}

func (c *conn) Receive() (netplay.Message, bool) {
	select {
	case data := <-c.reliable:
		return netplay.Message{Data: data, Reliable: true}, true
	default:
	}
	select {
	case data := <-c.datagrams:
		return netplay.Message{Data: data}, true
	default:
		return netplay.Message{}, false
	}
}

func (c *conn) Err() error { return context.Cause(c.ctx) }

func (c *conn) Close(why netplay.Farewell) {
	c.closing.CompareAndSwap(nil, &why)
	c.end(&why)
}

// run carries the connection until either end closes it. Messages may have at most limit bytes.
func (c *conn) run(q *quic.Conn, stream func(context.Context) (*quic.Stream, error), limit int) {
	go func() { c.fail(c.readDatagrams(q)) }()
	go func() { c.fail(c.drain(c.sendDatagrams, q.SendDatagram)) }()
	go func() {
		s, err := stream(c.ctx)
		if err == nil {
			go func() { c.fail(c.drain(c.sendReliable, c.writer(s))) }()
			err = c.readStream(s, limit)
		}
		c.fail(err)
	}()
	<-c.ctx.Done()
	code, reason := codeRetry, "the connection was lost"
	if why := c.closing.Load(); why != nil {
		if reason = why.Reason[:min(len(why.Reason), maxReasonBytes)]; why.Final {
			code = codeFinal
		}
	}
	_ = q.CloseWithError(code, reason) // it may have ended already
}

func (c *conn) fail(err error) {
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.Remote {
		err = &netplay.Farewell{Reason: wire.Printable(closed.ErrorMessage), Final: closed.ErrorCode == codeFinal}
	} else if err != nil {
		err = fmt.Errorf("the connection was lost: %w", err)
	}
	c.end(err)
}

func (c *conn) drain(queue <-chan []byte, send func([]byte) error) error {
	for {
		select {
		case data := <-queue:
			if err := send(data); err != nil {
				return err
			}
		case <-c.ctx.Done():
			return nil
		}
	}
}

func (c *conn) writer(s *quic.Stream) func([]byte) error {
	return func(data []byte) error {
		_, err := s.Write(data)
		c.unsent.Add(-int64(len(data)))
		return err
	}
}

func (c *conn) readDatagrams(q *quic.Conn) error {
	for {
		data, err := q.ReceiveDatagram(c.ctx)
		if err != nil {
			return err
		}
		offer(c.datagrams, data)
	}
}

func (c *conn) readStream(s io.Reader, limit int) error {
	for {
		var header [4]byte
		if _, err := io.ReadFull(s, header[:]); err != nil {
			return err
		}
		size := int64(binary.BigEndian.Uint32(header[:]))
		if size > int64(limit) {
			c.Close(netplay.Farewell{Reason: fmt.Sprintf("a message of %d bytes is over the limit of %d", size, limit), Final: true})
			return nil
		}
		var data bytes.Buffer // which grows only as the bytes come
		if _, err := io.CopyN(&data, s, size); err != nil {
			return err
		}
		select {
		case c.reliable <- data.Bytes():
		case <-c.ctx.Done():
			return nil
		}
	}
}
