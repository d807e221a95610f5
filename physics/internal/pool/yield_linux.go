package pool

import "syscall"

// yieldThread offers the processor to other threads: the one that is waited for may have been descheduled.
func yieldThread() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
