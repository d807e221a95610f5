package document

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ingot3d/ingot/engine/library"
)

const (
	recoveryFormat  = "ingot.recovery"
	recoveryVersion = 1
	recordName      = "record.json"
	rescuedName     = "unsaved.scene"
	lockName        = "lock"
	maxRecordSize   = 1 << 20
)

// recovery is this document's autosave: a folder, named for its process, that holds
// the scene, a file for each edited material, and a record of where they belong.
type recovery struct {
	folder string   // "" while there is none
	lock   *os.File // in it, to show other editors that this one lives
	edits  uint64   // the count of them that it has
	polled uint64   // that count at the last poll
	due    time.Time
}

type record struct {
	Format    string   `json:"format"`
	Version   int      `json:"version"`
	Path      string   `json:"path"`      // "" for a scene with no file
	Digest    string   `json:"digest"`    // the SHA-256 of that file when it was last read or written
	Materials []string `json:"materials"` // the files that the autosave's 0.material, 1.material and so on stand for
}

func materialIn(folder string, index int) string {
	return filepath.Join(folder, strconv.Itoa(index)+".material")
}

// autosaveIfDue waits for a drag, but not for text that was typed and left.
func (d *Document) autosaveIfDue() {
	if d.held && d.recovery.polled != d.edits {
		d.recovery.polled = d.edits
		return
	}
	if start := time.Now(); start.After(d.recovery.due) {
		d.Report(d.Autosave())
		// A scene so large that saving it stalls the editor is saved less often.
		d.recovery.due = time.Now().Add(max(d.options.Autosave, min(50*time.Since(start), 12*d.options.Autosave)))
	}
}

// Autosave writes unsaved work to Options.RecoveryFolder now, unless it is there already.
func (d *Document) Autosave() error {
	switch {
	case d.options.RecoveryFolder == "":
		return nil
	case !d.Dirty():
		d.dropAutosave()
		return nil
	case d.recovery.folder != "" && d.recovery.edits == d.edited.edits:
		return nil
	}
	err := os.MkdirAll(d.options.RecoveryFolder, 0o700)
	if err != nil {
		return fmt.Errorf("autosave: %w", err)
	}
	folder, err := os.MkdirTemp(d.options.RecoveryFolder, ownPrefix())
	if err != nil {
		return fmt.Errorf("autosave: %w", err)
	}
	held, _ := lock(filepath.Join(folder, lockName))
	if err := d.writeAutosave(folder); err != nil {
		_ = held.Close()
		_ = os.RemoveAll(folder)
		return fmt.Errorf("autosave: %w", err)
	}
	d.dropAutosave()
	d.recovery.folder, d.recovery.lock, d.recovery.edits = folder, held, d.edited.edits
	return nil
}

// writeAutosave writes the record last, so a folder that has one is whole.
func (d *Document) writeAutosave(folder string) error {
	assets := d.engine.Assets()
	r := record{Format: recoveryFormat, Version: recoveryVersion, Path: d.file.path, Digest: hex.EncodeToString(d.file.digest[:])}
	for _, h := range d.editedMaterials() {
		if d.materialUnsaved(h) {
			if _, err := d.writeMaterial(h, materialIn(folder, len(r.Materials))); err != nil {
				return err
			}
			source, _ := assets.Source(h)
			r.Materials = append(r.Materials, source.Path)
		}
	}
	rescued := filepath.Join(folder, rescuedName)
	data, err := d.marshal(rescued)
	if err == nil {
		err = assets.WriteFile(rescued, data)
	}
	if err == nil {
		data, err = json.MarshalIndent(r, "", "  ")
	}
	if err != nil {
		return err
	}
	return assets.WriteFile(filepath.Join(folder, recordName), data)
}

func (d *Document) dropAutosave() {
	if d.recovery.folder != "" {
		_ = d.recovery.lock.Close()
		removeAutosave(d.recovery.folder)
	}
	d.recovery.folder, d.recovery.lock = "", nil
}

func removeAutosave(folder string) {
	_ = os.Remove(filepath.Join(folder, recordName)) // first, so that a kill leaves no part of one on offer
	_ = os.RemoveAll(folder)
}

// offerRecovery asks about the newest autosave that a dead editor left of this
// file, or of a scene that had none.
func (d *Document) offerRecovery() {
	if d.options.RecoveryFolder == "" {
		return
	}
	var newest int64
	entries, _ := os.ReadDir(d.options.RecoveryFolder)
	for _, entry := range entries {
		folder := filepath.Join(d.options.RecoveryFolder, entry.Name())
		r, ok := d.readRecord(folder)
		if written := stampOf(filepath.Join(folder, recordName)).modified; ok && written > newest && (r.Path == "" || r.Path == d.file.path) && abandoned(folder) {
			newest = written
			d.askAboutRecovery(folder, r, time.Unix(0, written))
		}
	}
}

func (d *Document) readRecord(folder string) (r record, ok bool) {
	data, err := d.engine.Assets().ReadFile(filepath.Join(folder, recordName), maxRecordSize)
	ok = err == nil && json.Unmarshal(data, &r) == nil && r.Format == recoveryFormat && r.Version == recoveryVersion
	return r, ok
}

// abandoned reports whether no other process keeps an autosave. A process's number would
// not tell: it is given out again, and answers signals until the dead one is waited for.
func abandoned(folder string) bool {
	held, taken := lock(filepath.Join(folder, lockName))
	_ = held.Close()
	return !taken || strings.HasPrefix(filepath.Base(folder), ownPrefix())
}

func ownPrefix() string { return strconv.Itoa(os.Getpid()) + "-" }

func (d *Document) askAboutRecovery(folder string, r record, written time.Time) {
	const restore, discard, later = 0, 1, 2
	name := "an untitled scene"
	if r.Path != "" {
		name = filepath.Base(r.Path)
	}
	d.ask(&Question{
		Title:   "Recover unsaved work",
		Text:    fmt.Sprintf("The editor ended with unsaved changes to %s, from %s.", name, written.Format("15:04 on 2 January")),
		Answers: []string{restore: "Recover", discard: "Discard", later: "Not now"}, Cancel: later, topic: aboutRecovery,
		answer: func(answer int) error {
			defer d.settle(aboutRecovery)
			switch answer {
			case restore:
				return d.restore(folder, r)
			case discard:
				removeAutosave(folder)
			}
			return nil
		},
	})
}

func (d *Document) restore(folder string, r record) error {
	rescued := filepath.Join(folder, rescuedName)
	data, err := d.engine.Assets().ReadFile(rescued, maxFileSize)
	if err != nil {
		return err
	}
	f := file{path: r.Path, differs: true, stamp: unread}
	if digest, _ := hex.DecodeString(r.Digest); len(digest) == sha256.Size {
		f.digest = [sha256.Size]byte(digest)
	}
	if err := d.load(rescued, data, f); err != nil {
		return err
	}
	for i, path := range r.Materials {
		d.Report(d.restoreMaterial(materialIn(folder, i), path))
	}
	if err := d.Autosave(); err != nil {
		return err
	}
	removeAutosave(folder)
	return nil
}

// restoreMaterial lets go of the rescued material, whose file is about to be
// removed, and keeps its textures.
func (d *Document) restoreMaterial(rescued, path string) error {
	assets := d.engine.Assets()
	h, err := Load[library.Material](d, path)
	if err != nil {
		return err
	}
	from, err := assets.LoadMaterial(rescued)
	if err != nil {
		return err
	}
	defer assets.Release(from)
	values := assets.EditMaterial(h)
	d.noteEdited(h, values.Clone())
	values.Restore(assets.Material(from).Clone())
	for _, b := range values.Bindings() {
		for i := range b.Count {
			if texture, ok := values.Reference(b.Binding, i).(library.Texture); ok && assets.Retain(texture) {
				d.scene.Own(texture)
			}
		}
	}
	return nil
}
