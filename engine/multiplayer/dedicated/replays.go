package dedicated

import (
	"errors"
	"os"
	"time"
)

// createReplay names the file for the time alone, as a room's name is a player's text.
func createReplay(folder string) (*os.File, error) {
	return os.CreateTemp(folder, time.Now().UTC().Format("20060102-150405")+"-*.replay")
}

func checkReplayFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	file, err := createReplay(folder)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// record opens the room's replay, if those are kept. A full disk stops no game.
func (r *room) record() {
	folder := r.host.options.Replays
	if folder == "" {
		return
	}
	var err error
	if r.replay, err = createReplay(folder); err != nil {
		r.logger.Error("dedicated: the room has no replay", "error", err)
	} else {
		r.logger.Info("dedicated: recording", "file", r.replay.Name())
	}
}
