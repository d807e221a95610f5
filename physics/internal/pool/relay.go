package pool

// Script is stages of equally many tasks. No task begins before all of the stage before have ended.
type Script interface {
	RunStage(stage, task int)
}

// Relay runs scripts whose stages are too short to be handed out one by one. Each
// worker goes through the stages by itself and watches the others, which takes one
// trip between caches for a stage where Pool.Run takes three.
type Relay struct {
	script Script
	stages uint64
	lanes  []lane
}

// lane counts the stages of one task.
type lane struct{ taken, done line }

// Play runs a script, with at most as many tasks as p has workers.
func (r *Relay) Play(p *Pool, script Script, stages, tasks int) {
	if tasks == 1 {
		for stage := range stages {
			script.RunStage(stage, 0)
		}
		return
	}
	if cap(r.lanes) < tasks {
		r.lanes = make([]lane, p.Size())
	}
	r.script, r.stages, r.lanes = script, uint64(stages), r.lanes[:tasks]
	for i := range r.lanes {
		r.lanes[i].taken.Store(0)
		r.lanes[i].done.Store(0)
	}
	p.Run(tasks, r)
}

// Run is one worker's way through the script. It does the tasks of any that lag.
func (r *Relay) Run(_, own int) {
	patience := spinsBeforeSteal
	for stage := range r.stages {
		r.try(stage, own)
		absent := false
		for other := range r.lanes {
			for spins := 0; r.lanes[other].done.Load() <= stage; spins++ {
				if spins == patience {
					absent = r.try(stage, other) || absent
				} else {
					spin(spins)
				}
			}
		}
		if patience = spinsBeforeSteal; absent {
			patience /= 8
		}
	}
}

func (r *Relay) try(stage uint64, task int) bool {
	l := &r.lanes[task]
	if l.taken.Load() != stage || !l.taken.CompareAndSwap(stage, stage+1) {
		return false
	}
	r.script.RunStage(int(stage), task)
	l.done.Store(stage + 1)
	return true
}
