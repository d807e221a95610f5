package main

// kind says which slot of the hero's an item fits.
type kind int

const (
	weapon kind = iota
	shield
	helmet
	sundry // fits none, and so the pack takes anything
)

type item struct {
	name, icon, about       string
	kind                    kind
	attack, defence, weight int
}

var items = []item{
	{name: "Reed sword", icon: "sword", about: "Light, and keen as a marsh wind.", kind: weapon, attack: 5, weight: 3},
	{name: "Cordial", icon: "potion", about: "Tastes of cherries and courage.", kind: sundry, weight: 1},
	{name: "Kite shield", icon: "shield", about: "The dents came with it.", kind: shield, defence: 5, weight: 5},
	{name: "Apple", icon: "apple", about: "Borrowed from an orchard.", kind: sundry, weight: 1},
	{name: "Tower key", icon: "key", about: "Warm, though nobody has held it.", kind: sundry},
	{name: "Felling axe", icon: "axe", about: "Made for oaks. Not fussy.", kind: weapon, attack: 8, weight: 7},
	{name: "Tide gem", icon: "gem", about: "Rises and falls twice a day.", kind: sundry, weight: 1},
	{name: "Old chart", icon: "scroll", about: "Here be smudges.", kind: sundry},
	{name: "Plumed helm", icon: "helm", about: "Adds a foot to any hero.", kind: helmet, defence: 3, weight: 4},
}
