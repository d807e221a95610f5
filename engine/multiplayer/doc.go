// Package multiplayer is the plugin that plays one game alone, in split screen, hosted by a player or on a dedicated
// server, by the rollback of module netplay. In a fixed step, a script's input is that of the player who owns its entity.
//
//	session, err := multiplayer.Use(e, multiplayer.Options{Name: "maze", Spawn: spawnHero})
//	err = session.Host(netplay.ServerOptions{Listener: listener, Locals: 1})
//
// Only fixed steps change the game. What a script writes in a frame lasts until the next step, except on a [Local] entity.
package multiplayer
