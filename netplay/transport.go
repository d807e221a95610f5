package netplay

// Conn is one end of a connection. No method waits, and all are called from one goroutine at a time.
type Conn interface {
	// Send queues a copy of a message. A reliable one arrives once, after those before it. Any other is a datagram
	// of at most [MaxDatagramBytes], which may be lost, late or repeated.
	Send(Message)
	// Receive returns the next that has arrived. Its data is valid until the next call.
	Receive() (Message, bool)
	// Err is nil until the connection has ended. It is a *[Farewell] if the other end closed it, or if trying again is of no use.
	Err() error
	// Close ends the connection, and tries to tell the other end why. A second does nothing.
	Close(Farewell)
}

// Message is what a [Conn] carries.
type Message struct {
	Data     []byte
	Reliable bool
}

// Listener is where a server's connections come from.
type Listener interface {
	// Accept returns one that is waiting, or nil.
	Accept() Conn
}

// Farewell is why a connection was closed, in words for a player.
type Farewell struct {
	Reason string
	Final  bool // the client should not connect again, nor the server keep its seat
}

func (f *Farewell) Error() string { return f.Reason }
