package netplay_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"net"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/quicnet"
)

// loopback is a match over QUIC, in real time.
type loopback struct {
	t        *testing.T
	listener *quicnet.Listener
	sim      *tally
	server   *netplay.Server[state]
	start    time.Time
	bots     []*bot
}

func listen(t *testing.T, o quicnet.ListenOptions) *loopback {
	listener, err := quicnet.Listen("127.0.0.1:0", o)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, listener.Close()) })
	l := &loopback{t: t, listener: listener, sim: &tally{}, start: time.Now()}
	l.server, err = netplay.NewServer(l.sim, netplay.ServerOptions{Game: game, Listener: listener, Logger: quiet, Timeout: time.Minute})
	require.NoError(t, err)
	return l
}

func (l *loopback) invitation() string { return l.listener.Invitation("127.0.0.1") }

func (l *loopback) dialer(invitation string) *quicnet.Dialer {
	d, err := quicnet.NewDialer(invitation)
	require.NoError(l.t, err)
	l.t.Cleanup(d.Wait)
	return d
}

func (l *loopback) join(d *quicnet.Dialer) *bot {
	b := &bot{sim: &tally{}}
	var err error
	b.Client, err = netplay.NewClient(b.sim, netplay.ClientOptions{
		Game: game, Dial: d.Dial, Logger: quiet, Timeout: time.Minute, Input: func(input []byte) { input[0] = byte(time.Since(l.start) / (50 * time.Millisecond)) },
	})
	require.NoError(l.t, err)
	l.t.Cleanup(func() { assert.NoError(l.t, b.Close()) })
	l.bots = append(l.bots, b)
	return b
}

func (l *loopback) until(done func() bool) {
	l.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(2 * time.Millisecond) {
		require.True(l.t, time.Now().Before(deadline), "it took over a minute")
		if err := l.server.Update(time.Since(l.start)); err != nil {
			require.ErrorIs(l.t, err, netplay.ErrClosed)
		}
		for _, b := range l.bots {
			b.err = b.Update(time.Since(l.start))
		}
	}
}

func (l *loopback) refused(d *quicnet.Dialer) error {
	b := l.join(d)
	l.until(func() bool { return b.Phase() != netplay.Connecting })
	return b.err
}

func TestPlayingOverQUIC(t *testing.T) {
	before := runtime.NumGoroutine()
	l := listen(t, quicnet.ListenOptions{})
	a, b := l.join(l.dialer(l.invitation())), l.join(l.dialer(" "+strings.ToLower(l.invitation())+"\n"))
	l.until(func() bool {
		step, hash := l.server.Checked()
		stepA, hashA := a.Checked()
		stepB, hashB := b.Checked()
		return step >= 60 && l.sim.Joins == [8]uint32{1, 1} && [4]uint64{stepA, hashA, stepB, hashB} == [4]uint64{step, hash, step, hash}
	})
	require.NoError(t, a.Close())
	l.until(func() bool { return l.sim.Leaves[a.Seat()] == 1 })
	require.NoError(t, l.server.Close("the match is over"))
	require.NoError(t, l.listener.Close())
	l.until(func() bool { return b.err != nil && runtime.NumGoroutine() <= before })
	assert.EqualError(t, b.err, "the match is over")
	assert.Zero(t, l.server.Stats().Desyncs)
}

func TestTheServerIsAlwaysAuthenticated(t *testing.T) {
	public, secret, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	der, err := x509.CreateCertificate(rand.Reader, template, template, public, secret)
	require.NoError(t, err)
	l := listen(t, quicnet.ListenOptions{Certificate: &tls.Certificate{Certificate: [][]byte{der}, PrivateKey: secret}})
	address, _, _ := strings.Cut(l.invitation(), "#")

	assert.ErrorContains(t, l.refused(l.dialer(address+"#"+strings.Repeat("A", 32))), "not the server that the invitation is for")
	assert.ErrorContains(t, l.refused(l.dialer(address)), "could not prove who it is")

	trusting := l.dialer(address)
	leaf, err := x509.ParseCertificate(der)
	require.NoError(t, err)
	trusting.Roots = x509.NewCertPool()
	trusting.Roots.AddCert(leaf)
	require.NoError(t, l.refused(trusting))

	for _, invitation := range []string{"", "127.0.0.1", ":7", address + "#", address + "#ABCD"} {
		_, err := quicnet.NewDialer(invitation)
		assert.ErrorContains(t, err, "needs", invitation)
	}
}

func TestSizesAndConnectionsAreLimited(t *testing.T) {
	l := listen(t, quicnet.ListenOptions{MaxConnections: 2})
	conn := l.dialer(l.invitation()).Dial()
	conn.Send(netplay.Message{Data: make([]byte, netplay.MaxRequestBytes+1), Reliable: true})
	l.until(func() bool { return conn.Err() != nil })
	assert.EqualError(t, conn.Err(), "a message of 8193 bytes is over the limit of 8192")

	l = listen(t, quicnet.ListenOptions{MaxConnections: 1})
	require.NoError(t, l.refused(l.dialer(l.invitation())))
	assert.ErrorContains(t, l.refused(l.dialer(l.invitation())), "too many connections")
}
