// Package physics simulates rigid bodies in three dimensions.
//
// Make shapes, add bodies and joints to a [World], and call [World.Step] with a
// fixed time step. After a step, [World.Moves] has the new poses and
// [World.Contacts] says which bodies began or ceased to touch. Rays, casts and
// overlaps ask about the world between steps, and [World.AddCharacter] adds
// someone to walk in it.
//
// Space is right-handed with Y up, in metres, kilograms, seconds and radians.
// The same calls give the same bits on amd64 and arm64, with any number of
// workers, within one version of this module.
//
// A call that is given a bad value returns an error and changes nothing.
package physics
