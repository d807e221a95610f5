// Package netplay is rollback multiplayer for any deterministic simulation.
//
// One [Server] runs the simulation and fixes everyone's inputs for each step. Each [Client] runs it ahead on
// predicted inputs, and when the server's differ, restores a saved state and steps again. Only inputs are
// sent, so traffic grows with the players and not with the world.
//
// The package starts no goroutine and reads no clock: a game calls Update in its own loop. Package quicnet
// is the transport for real networks, and simnet one for tests.
package netplay
