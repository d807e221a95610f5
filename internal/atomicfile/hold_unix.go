//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"syscall"
)

// hold marks f as in use until it is closed, or its process dies.
func hold(f *os.File) { _ = syscall.Flock(int(f.Fd()), syscall.LOCK_EX) } // not every file system has locks

func removeUnlessHeld(path string) {
	f, err := os.Open(path)
	if err != nil {
		return
	}
	defer f.Close()
	if !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		_ = os.Remove(path)
	}
}
