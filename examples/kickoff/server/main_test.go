package main

import (
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/multiplayer/dedicated"
	"github.com/ingot3d/ingot/examples/kickoff/internal/game"
	"github.com/ingot3d/ingot/netplay"
	"github.com/ingot3d/ingot/netplay/quicnet"
)

func TestAPlayerMeetsTheBotInARoom(t *testing.T) {
	server, err := dedicated.Start(dedicated.Options{Setup: setup, Address: "127.0.0.1:0", Host: "127.0.0.1", Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	defer func() { assert.NoError(t, server.Close()) }()
	dialer, err := quicnet.NewDialer(server.Invitation())
	require.NoError(t, err)
	player := enginetest.New(t, engine.Options{}, nil)
	session, err := game.Setup(player.Engine())
	require.NoError(t, err)
	require.NoError(t, session.Join(netplay.ClientOptions{Dial: dialer.Dial, Room: "final"}))

	// The bot reaches the ball some seconds after the kick-off.
	for start, last := time.Now(), time.Now(); ; {
		time.Sleep(10 * time.Millisecond)
		passed := time.Since(last)
		last = last.Add(passed)
		require.NoError(t, player.Engine().Advance(passed.Seconds()))
		require.NoError(t, session.Err())
		if _, ball := enginetest.Find[game.Ball](player); ball.Z > 5 {
			break
		}
		require.Less(t, time.Since(start), time.Minute)
	}
	assert.True(t, session.IsLocal(0))
	assert.Zero(t, session.Client().Stats().Desyncs)
	assert.NoError(t, session.Leave())
	dialer.Wait()
}
