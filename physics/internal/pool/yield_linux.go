package pool

import (
	"runtime"
	"syscall"
)

// yield offers the processor to other goroutines, and to other threads: the one
// that is waited for may have been descheduled.
func yield() {
	runtime.Gosched()
	_, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0)
}
