package dedicated

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime/metrics"
	"strconv"
	"time"
)

const (
	httpTimeout = 5 * time.Second
	// stalledAfter is how long the gate may go unread before the server is unhealthy.
	stalledAfter = 10 * time.Second
)

func (s *Server) listenHTTP() error {
	socket, err := net.Listen("tcp", s.options.HTTP)
	if err != nil {
		return fmt.Errorf("the HTTP address: %w", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", s.probe(func() bool { return time.Since(s.polled) < stalledAfter }, "stalled"))
	mux.HandleFunc("GET /readyz", s.probe(func() bool { return !s.draining }, "draining"))
	mux.HandleFunc("GET /metrics", s.serveMetrics)
	s.httpAddress, s.http = socket.Addr().String(), &http.Server{
		Handler: mux, ErrorLog: slog.NewLogLogger(s.options.Logger.Handler(), slog.LevelWarn), MaxHeaderBytes: 8 << 10,
		ReadHeaderTimeout: httpTimeout, ReadTimeout: httpTimeout, WriteTimeout: httpTimeout, IdleTimeout: time.Minute,
	}
	go func() {
		if err := s.http.Serve(socket); !errors.Is(err, http.ErrServerClosed) {
			s.options.Logger.Error("dedicated: HTTP has stopped", "error", err)
		}
	}()
	return nil
}

// probe calls good with the mutex held.
func (s *Server) probe(good func() bool, otherwise string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		s.mutex.Lock()
		ok := good()
		s.mutex.Unlock()
		if ok {
			_, _ = fmt.Fprintln(w, "ok") // the asker may have gone
		} else {
			http.Error(w, otherwise, http.StatusServiceUnavailable)
		}
	}
}

// serveMetrics writes Prometheus' text format. Nothing is labelled by room, as players choose those names, and how many there are.
func (s *Server) serveMetrics(w http.ResponseWriter, _ *http.Request) {
	stats := s.Stats()
	process := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/sched/goroutines:goroutines"}}
	metrics.Read(process)
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	for _, m := range []struct {
		name, kind, help string
		value            float64
	}{
		{"rooms", "gauge", "Rooms that are open.", float64(stats.Rooms)},
		{"max_rooms", "gauge", "The limit on rooms.", float64(s.options.MaxRooms)},
		{"players", "gauge", "Seats that are taken or kept.", float64(stats.Players)},
		{"spectators", "gauge", "Clients that only watch.", float64(stats.Spectators)},
		{"rooms_opened_total", "counter", "Rooms that were made.", float64(stats.Opened)},
		{"rooms_failed_total", "counter", "Rooms that ended in an error or a panic.", float64(stats.Failed)},
		{"refused_total", "counter", "Requests that reached no room.", float64(stats.Refused)},
		{"steps_total", "counter", "Fixed steps taken.", float64(stats.Steps)},
		{"steps_due_total", "counter", "Fixed steps that the clock asked for.", float64(stats.StepsDue)},
		{"late_steps_total", "counter", "Fixed steps taken over a step late.", float64(stats.LateSteps)},
		{"busy_seconds_total", "counter", "Time that rooms spent in steps and on messages.", stats.Busy.Seconds()},
		{"late_inputs_total", "counter", "Inputs that missed their steps.", float64(stats.LateInputs)},
		{"desyncs_total", "counter", "Desyncs that clients reported.", float64(stats.Desyncs)},
		{"dropped_total", "counter", "Connections ended for silence, slowness or nonsense.", float64(stats.Dropped)},
		{"sent_bytes_total", "counter", "Payload sent.", float64(stats.BytesSent)},
		{"received_bytes_total", "counter", "Payload received.", float64(stats.BytesReceived)},
		{"heap_live_bytes", "gauge", "Heap in use after the last collection.", float64(process[0].Value.Uint64())},
		{"goroutines", "gauge", "Goroutines that exist.", float64(process[1].Value.Uint64())},
	} {
		_, _ = fmt.Fprintf(w, "# HELP ingot_%s %s\n# TYPE ingot_%[1]s %[3]s\ningot_%[1]s %[4]s\n", // the asker may have gone
			m.name, m.help, m.kind, strconv.FormatFloat(m.value, 'f', -1, 64))
	}
}
