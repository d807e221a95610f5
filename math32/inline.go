package math32

// inlined calls f. Some hot methods are over the compiler's inlining budget, but
// a function literal that is called once has a far larger one, and a call
// through a parameter is counted as cheap. A method that passes its body through
// here inlines whole, leaving no call and no closure.
func inlined[A, B any](a A, b B, f func(A, B) B) B { return f(a, b) }
