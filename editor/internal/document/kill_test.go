package document_test

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const victimFolder = "INGOT_TEST_VICTIM"

// victim runs the calling test again in a child, and returns once that is ready to be killed.
func victim(t *testing.T, folder string) (kill func()) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), victimFolder+"="+folder)
	_, err := child.StdinPipe()
	require.NoError(t, err)
	out, err := child.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, child.Start())
	line, _ := bufio.NewReader(out).ReadString('\n')
	require.Equal(t, "ready\n", line)
	return func() {
		require.NoError(t, child.Process.Kill())
		require.Error(t, child.Wait())
	}
}

func TestKillingDuringSavesNeverBreaksTheScene(t *testing.T) {
	// The names are long so that much of the child's time goes on writing.
	names := []string{strings.Repeat("a", 1<<17), strings.Repeat("b", 1<<18)}
	if folder := os.Getenv(victimFolder); folder != "" {
		b := openIn(t, folder)
		for i := range 100_000 {
			b.ok(b.Rename(b.find("crate"), names[i%2]))
			b.setNumber("roughness", float32(i%2))
			if b.ok(b.Save()); i == 0 {
				fmt.Println("ready")
			}
		}
		return
	}
	b := open(t)
	var whole []string
	for _, name := range names {
		b.ok(b.Rename(b.find("crate"), name))
		whole = append(whole, b.text())
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 100 {
		kill := victim(t, b.folder)
		time.Sleep(time.Duration(random.IntN(15_000)) * time.Microsecond)
		kill()
		after := openIn(t, b.folder)
		text := after.read("hall.scene")
		require.True(t, text == whole[0] || text == whole[1], "kill %d left %d bytes", i, len(text))
		require.Contains(t, []float32{0, 1}, after.number("roughness"))
	}
}

func TestUnsavedWorkIsRecoveredAfterAKill(t *testing.T) {
	work := func(b *bench) {
		b.ok(b.Rename(b.find("crate"), "Unsaved"))
		b.ok(b.Delete(b.find("front/lamp")))
		b.setNumber("roughness", 0.5)
	}
	if folder := os.Getenv(victimFolder); folder != "" {
		b := openIn(t, folder)
		work(b)
		b.frames(1)
		fmt.Println("ready")
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	folder := newProject(t)
	kill := victim(t, folder)
	assert.Nil(t, openIn(t, folder).Question(), "that editor is still running")
	kill()
	// Its number has since been given to a process that lives.
	autosaves, err := filepath.Glob(filepath.Join(folder, "*", "*", "record.json"))
	require.NoError(t, err)
	require.Len(t, autosaves, 1)
	left := filepath.Dir(autosaves[0])
	require.NoError(t, os.Rename(left, filepath.Join(filepath.Dir(left), fmt.Sprint(os.Getppid(), "-1"))))

	require.NoError(t, openIn(t, folder).answer("Not now"))
	b, want := openIn(t, folder), open(t)
	work(want)
	b.ok(b.answer("Recover"))
	b.Poll()
	assert.Nil(t, b.Question())
	assert.Equal(t, want.text(), b.text())
	assert.Equal(t, project["hall.scene"], b.read("hall.scene"))
	assert.True(t, b.Dirty())

	b.ok(b.Save())
	after := openIn(t, folder)
	assert.Nil(t, after.Question())
	assert.Equal(t, float32(0.5), after.number("roughness"))
}
