package events

import (
	"sync"
	"sync/atomic"
)

// A mailbox carries word of collected handles from the runtime's cleanup
// goroutines to the dispatcher's. It is an allocation of its own and holds only
// keys: the runtime treats a cleanup's argument as a root, so a path from here
// to a handler would keep that handler, and its dispatcher, alive.
type mailbox struct {
	full atomic.Bool // lets Publish skip the lock
	mu   sync.Mutex
	keys []key
}

// A notice is the argument of a cleanup.
type notice struct {
	mail *mailbox
	key  key
}

func (n notice) post() {
	n.mail.mu.Lock()
	defer n.mail.mu.Unlock()
	n.mail.keys = append(n.mail.keys, n.key)
	n.mail.full.Store(true)
}

func (m *mailbox) take() []key {
	m.mu.Lock()
	defer m.mu.Unlock()
	keys := m.keys
	m.keys = nil
	m.full.Store(false)
	return keys
}
