package atomicfile

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func version(n int) []byte { return bytes.Repeat([]byte{byte(n)}, 1<<20) }

func TestAFailedWriteLeavesTheOldFileAndNoOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "level")
	require.NoError(t, Write(path, []byte("old")))
	var usual syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 19, Max: usual.Max})) // as if the disk filled
	err := Write(path, version(1))
	require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	assert.ErrorIs(t, err, syscall.EFBIG)

	data, _ := os.ReadFile(path)
	assert.Equal(t, "old", string(data))
	entries, _ := os.ReadDir(filepath.Dir(path))
	assert.Len(t, entries, 1)
}

func TestAKilledWriterLeavesAWholeFile(t *testing.T) {
	if path := os.Getenv("ATOMICFILE_PATH"); path != "" {
		for n := range 1000 {
			require.NoError(t, Write(path, version(n)))
			fmt.Println(n)
		}
		return
	}
	path := filepath.Join(t.TempDir(), "level")
	for i := range 10 {
		writer := exec.Command(os.Args[0], "-test.run", t.Name())
		writer.Env = append(os.Environ(), "ATOMICFILE_PATH="+path)
		out, err := writer.StdoutPipe()
		require.NoError(t, err)
		require.NoError(t, writer.Start())
		assert.True(t, bufio.NewScanner(out).Scan())
		time.Sleep(time.Duration(i) * 300 * time.Microsecond)
		require.NoError(t, writer.Process.Kill())
		_ = writer.Wait()

		data, _ := os.ReadFile(path)
		require.True(t, len(data) > 0 && bytes.Equal(data, version(int(data[0]))))
	}
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), ".ingot-OLD.tmp"), nil, 0o600))
	require.NoError(t, Write(path, nil))
	entries, _ := os.ReadDir(filepath.Dir(path))
	assert.Len(t, entries, 1, "a good write clears up after the killed ones")
}

func TestWritersOfOneFolderLeaveEachOthersFiles(t *testing.T) {
	folder := t.TempDir()
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			for range 10 {
				assert.NoError(t, Write(filepath.Join(folder, fmt.Sprint(i)), version(i)))
			}
		})
	}
	writers.Wait()
	entries, _ := os.ReadDir(folder)
	assert.Len(t, entries, 4)
}

func TestLinksAndPermissionsAreKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "level")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Symlink(path, path+".link"))
	require.NoError(t, Write(path+".link", []byte("new")))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, []int64{3, 0o600}, []int64{info.Size(), int64(info.Mode())})

	require.NoError(t, os.Chmod(path, 0o400))
	assert.ErrorContains(t, Write(path, nil), "read-only")
}
