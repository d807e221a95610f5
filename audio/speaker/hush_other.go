//go:build windows || darwin || js || (cgo && (android || !linux))

package speaker

// hushDriver has nothing to do where the driver does not print.
func hushDriver() (restore func()) { return func() {} }
