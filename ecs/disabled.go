package ecs

// Disabled is a component that hides its entity from every query and [Tracker]
// that neither names it nor has the filter [IncludeDisabled]. To all else, such as
// stores, hooks, the hierarchy, clones and snapshots, it is a component like any
// other. It does not pass to the entity's children.
type Disabled struct{}

// IncludeDisabled lets a query or a tracker see [Disabled] entities as well.
func IncludeDisabled() Filter { return Filter{includeDisabled: true} }
