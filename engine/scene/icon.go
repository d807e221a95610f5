package scene

// Icon marks a component type in an editor. An entity is marked by the first, in this order, that its components have.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	IconCamera
	IconSun
	IconBulb
	IconSpot
	IconStar
	IconFlag
	IconWind
	IconParticles
	IconPath
	IconScript
	IconJoint
	IconBody
	IconModel
	IconImage
	IconText
	IconSound
	IconZone

	iconCount
)

// Icon returns the icon that the type was registered with.
func (t *Type) Icon() Icon { return t.icon }
