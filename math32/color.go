package math32

// Color is a linear colour with sRGB primaries. Components above 1 are brighter
// than white. Colours from a picker or a style sheet are not linear: convert
// them with [Hex] or [SRGB].
type Color struct{ R, G, B float32 }

// Color4 is a [Color] with opacity A, which is not premultiplied.
type Color4 struct{ R, G, B, A float32 }

// RGB returns the colour with the given linear components.
func RGB(r, g, b float32) Color { return Color{r, g, b} }

// RGBA returns the colour with the given linear components and opacity.
func RGBA(r, g, b, a float32) Color4 { return Color4{r, g, b, a} }

// SRGB converts sRGB-encoded components, from 0 to 1, to a linear colour.
func SRGB(r, g, b float32) Color { return Color{decodeSRGB(r), decodeSRGB(g), decodeSRGB(b)} }

// Hex converts an sRGB colour written 0xRRGGBB, as in CSS, to a linear one.
func Hex(rgb uint32) Color {
	return SRGB(float32(rgb>>16&0xff)/255, float32(rgb>>8&0xff)/255, float32(rgb&0xff)/255)
}

// SRGB returns the sRGB-encoded components. It does not clamp them.
func (c Color) SRGB() (r, g, b float32) { return encodeSRGB(c.R), encodeSRGB(c.G), encodeSRGB(c.B) }

// Hex returns the nearest sRGB colour as 0xRRGGBB, clamping each component.
func (c Color) Hex() uint32 {
	r, g, b := c.SRGB()
	return toByte(r)<<16 | toByte(g)<<8 | toByte(b)
}

// Alpha returns c with opacity a.
func (c Color) Alpha(a float32) Color4 { return Color4{c.R, c.G, c.B, a} }

// Add returns the sum of two lights.
func (c Color) Add(o Color) Color { return Color{c.R + o.R, c.G + o.G, c.B + o.B} }

// Mul tints c by o.
func (c Color) Mul(o Color) Color {
	return Color{float32(c.R * o.R), float32(c.G * o.G), float32(c.B * o.B)}
}

// Scale multiplies the brightness by s.
func (c Color) Scale(s float32) Color { return c.Mul(Color{s, s, s}) }

// Lerp blends from c at t = 0 to o at t = 1.
func (c Color) Lerp(o Color, t float32) Color {
	return Color{Lerp(c.R, o.R, t), Lerp(c.G, o.G, t), Lerp(c.B, o.B, t)}
}

// RGB drops the opacity.
func (c Color4) RGB() Color { return Color{c.R, c.G, c.B} }

// Mul tints c by o, opacity included.
func (c Color4) Mul(o Color4) Color4 { return c.RGB().Mul(o.RGB()).Alpha(float32(c.A * o.A)) }

// Lerp blends from c at t = 0 to o at t = 1.
func (c Color4) Lerp(o Color4, t float32) Color4 {
	return c.RGB().Lerp(o.RGB(), t).Alpha(Lerp(c.A, o.A, t))
}

func toByte(x float32) uint32 { return uint32(float32(Clamp(x, 0, 1)*255) + 0.5) }

// decodeSRGB and encodeSRGB are the transfer functions of IEC 61966-2-1.
func decodeSRGB(x float32) float32 {
	if x <= 0.04045 {
		return x / 12.92
	}
	return float32(pow((float64(x)+0.055)/1.055, 2.4))
}

func encodeSRGB(x float32) float32 {
	if x <= 0.0031308 {
		return float32(x * 12.92)
	}
	return float32(mulAdd(pow(float64(x), 1/2.4), 1.055, -0.055))
}
