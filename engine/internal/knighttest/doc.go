// Package knighttest plays animation, navigation, physics and drawing together, on a real character in a real level.
package knighttest
