package source

import (
	"bytes"
	"errors"
)

// CheckPresent reports a file that stands in for contents which never arrived.
func CheckPresent(data []byte) error {
	switch {
	case len(data) == 0:
		return errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs.")):
		return errors.New("the file is a Git LFS pointer; run git lfs pull")
	}
	return nil
}
