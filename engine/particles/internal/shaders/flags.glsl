// The bits of an emitter's flags.

const uint flat2D = 1, yDown = 2, additive = 4, lit = 8, textured = 16, randomCell = 32, sorted = 64;
