package wide

// useSIMD is a variable for the test that compares with Go. Every arm64 processor has NEON.
var useSIMD = true
