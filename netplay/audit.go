package netplay

// auditor compares the hashes of confirmed states with the server's.
type auditor[S any] struct {
	ours, theirs     [keptChecks]check
	hashed, compared uint64 // the latest steps

	held   saved[S] // the state of a check that has failed, or has yet to be compared
	desync uint64   // the step of one that has failed, until a state mends it
	asked  bool
}

func (p *predictor[S]) compare() {
	from := max(p.compared, p.hashed-min(p.hashed, keptChecks*CheckEvery))
	for step := from + CheckEvery; step <= p.hashed && p.desync == 0; step += CheckEvery {
		if ours, theirs := p.ours[step/CheckEvery%keptChecks], p.theirs[step/CheckEvery%keptChecks]; ours.step == step && theirs.step == step {
			p.recorder.check(theirs)
			if p.compared = step; ours.hash != theirs.hash {
				p.desync = step
			}
		}
	}
}

// newDesync returns the step of a failed check, once.
func (p *predictor[S]) newDesync() (uint64, bool) {
	if p.compare(); p.desync == 0 || p.asked {
		return 0, false
	}
	p.asked = true
	return p.desync, true
}

// evidence returns the state that failed, or nil if it is gone.
func (p *predictor[S]) evidence() *S {
	for _, s := range [...]saved[S]{p.held, p.saves[0]} {
		if s.step == p.desync {
			return s.state
		}
	}
	return nil
}
