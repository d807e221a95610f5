package netplay_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/netplay"
)

func playAll(r *netplay.Replay[state]) error {
	for {
		if err := r.Next(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func TestAReplayPlaysAndSeeks(t *testing.T) {
	var ofServer, ofClient bytes.Buffer
	m := newMatch(t, 1, bad, netplay.ServerOptions{Record: &ofServer})
	m.join()
	m.run(100)
	b := m.join(func(o *netplay.ClientOptions) { o.Record = &ofClient })
	b.sim.flawAt = 300
	m.run(500)
	b.conn.Cut()
	m.run(9000)
	require.NoError(t, errors.Join(b.Close(), m.server.Close("")))

	for _, data := range [][]byte{ofServer.Bytes(), ofClient.Bytes()} {
		sim := &tally{}
		r, err := netplay.OpenReplay(sim, game, data)
		require.NoError(t, err)
		require.NoError(t, playAll(r))
		first, last := r.Range()
		assert.InDelta(t, 9600, last, 20)
		for _, step := range []uint64{1500, 9000, first, 450, 8985} {
			steps := sim.steps
			require.NoError(t, r.Seek(step))
			assert.Equal(t, m.hashes[step], sim.Hash(&sim.state))
			assert.LessOrEqual(t, sim.steps-steps, 240)
		}
	}
}

// The fixture is two bots for 300 steps, and is never written again.
func TestVersion1Plays(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.replay")
	require.NoError(t, err)
	sim := &tally{}
	r, err := netplay.OpenReplay(sim, game, data)
	require.NoError(t, err)
	require.NoError(t, playAll(r))
	assert.EqualValues(t, 300, r.Step())
	assert.Equal(t, [8]uint32{1, 1}, sim.Joins)

	r, err = netplay.OpenReplay(&tally{flawAt: 100}, game, data)
	require.NoError(t, err)
	assert.ErrorContains(t, playAll(r), "went another way by step 105")

	other := game
	other.Build = "2.0"
	_, err = netplay.OpenReplay(sim, other, data)
	assert.ErrorContains(t, err, `the replay has version "1.0" of the game, and you have "2.0"`)

	for cut := len(data) - 40; cut < len(data); cut++ {
		r, err := netplay.OpenReplay(sim, game, data[:cut])
		require.NoError(t, err)
		require.NoError(t, playAll(r))
		assert.InDelta(t, 300, r.Step(), 10)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestAFailedRecordingIsReportedAndStopsNoGame(t *testing.T) {
	m := newMatch(t, 1, good, netplay.ServerOptions{Record: fullDisk{}})
	b := m.join()
	m.run(100)
	m.agrees(b)
	assert.ErrorContains(t, m.server.Close("done"), "the disk is full")
}
