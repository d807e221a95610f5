package physics

// NewWorldOn lets a test have more workers than the machine has processors.
var NewWorldOn = newWorld
