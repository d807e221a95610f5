package dedicated

import "time"

// Stats are a server's figures. The first three are of the present, and the rest are counts over all rooms since it started.
type Stats struct {
	Rooms, Players, Spectators int // Players has those whose seats are kept

	Opened, Failed int // rooms; one fails by an error or a panic
	Refused        int // requests that reached no room
	// StepsDue is what the clock has asked for. Steps falls behind it when a room is held up for over a quarter of a second.
	Steps, StepsDue int64
	LateSteps       int64         // that were taken over a step's time after they were due
	Busy            time.Duration // that rooms have spent in steps and on their messages

	// These are as in netplay's ServerStats.
	LateInputs, Desyncs, Dropped int
	BytesSent, BytesReceived     int64
}

// Stats returns the figures as of each room's last step.
func (s *Server) Stats() Stats {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.stats
}

// count adds what has happened in a room since its last count.
func (r *room) count(due int64, busy time.Duration) {
	now, was := r.server.Stats(), r.counted
	r.counted = now
	r.host.mutex.Lock()
	defer r.host.mutex.Unlock()
	all, steps := &r.host.stats, int64(now.Step-was.Step)
	all.Players += now.Players - was.Players
	all.Spectators += now.Spectators - was.Spectators
	all.Steps += steps
	all.StepsDue += due
	all.LateSteps += max(steps-1, 0)
	all.Busy += busy
	all.LateInputs += now.LateInputs - was.LateInputs
	all.Desyncs += now.Desyncs - was.Desyncs
	all.Dropped += now.Dropped - was.Dropped
	all.BytesSent += now.BytesSent - was.BytesSent
	all.BytesReceived += now.BytesReceived - was.BytesReceived
}
