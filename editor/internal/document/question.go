package document

import (
	"fmt"
	"slices"
)

// Question is something that the user must decide. Show it until it is answered.
type Question struct {
	Title, Text string
	Answers     []string // the first loses nothing
	Cancel      int      // the answer that Escape gives, or -1

	topic  topic
	answer func(int) error
}

type topic uint8

const (
	aboutLeaving topic = iota
	aboutDisk
	aboutRecovery
)

// Question returns what waits for an answer, or nil.
func (d *Document) Question() *Question {
	if len(d.questions) == 0 {
		return nil
	}
	return d.questions[len(d.questions)-1]
}

// Answer chooses among the Answers of [Document.Question]. After [ErrNoPath] the
// question still stands: ask for a path, call SaveAs, and give the same answer again.
func (d *Document) Answer(index int) error {
	if q := d.Question(); q != nil && index >= 0 && index < len(q.Answers) {
		return q.answer(index)
	}
	return nil
}

func (d *Document) ask(q *Question) {
	d.settle(q.topic)
	d.questions = append(d.questions, q)
}

func (d *Document) settle(t topic) {
	d.questions = slices.DeleteFunc(d.questions, func(q *Question) bool { return q.topic == t })
}

// Confirm calls leave, which may open another scene or quit: at once if nothing is
// unsaved, and otherwise when the user has chosen to save or discard it.
func (d *Document) Confirm(leave func() error) error {
	if !d.Dirty() {
		return leave()
	}
	const save, discard, cancel = 0, 1, 2
	d.ask(&Question{
		Title: "Unsaved changes", Text: fmt.Sprintf("Save the changes to %s?", d.Title()),
		Answers: []string{save: "Save", discard: "Don't save", cancel: "Cancel"}, Cancel: cancel, topic: aboutLeaving,
		answer: func(answer int) error {
			if answer == save && d.Dirty() {
				if err := d.Save(); err != nil {
					return err
				}
			}
			if d.settle(aboutLeaving); answer == cancel {
				return nil
			}
			return leave()
		},
	})
	return nil
}
