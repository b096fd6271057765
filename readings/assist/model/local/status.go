package local

import "cmp"

// State says in a word whether Stemma can read for meaning.
type State string

// The states. In all but the first, some or all of the work goes by words.
const (
	StateReady       State = "ready"
	StateDownloading State = "downloading"
	StateFailed      State = "failed"
	StateMissing     State = "missing"
	StateOff         State = "off"
)

// Status says how far the models have come.
type Status struct {
	State State
	// Held counts the bytes that have arrived, of Size.
	Held, Size int64
	// Problem says why the state is failed. It may name a folder or a mirror.
	Problem string
	Models  []ModelStatus
}

// ModelStatus is one model's part of a Status.
type ModelStatus struct {
	Job, Repo, Commit, Licence string
	Held, Size                 int64
	Ready                      bool
}

// Status is quick enough to ask for every page.
func (m *Models) Status() Status {
	if m == nil {
		return Status{State: StateOff}
	} else if m.config.StandIn != nil {
		return Status{State: StateReady}
	}
	m.mutex.Lock()
	pulling, failure := m.pulls > 0, m.failure
	m.mutex.Unlock()
	status, ready := Status{State: StateMissing}, true
	for _, slot := range m.slots {
		files := slot.files
		one := ModelStatus{
			Job: files.Job, Repo: files.Repo, Commit: files.Commit, Licence: files.Licence,
			Held: m.config.Cache.Held(files), Size: files.Size(), Ready: slot.ready(),
		}
		status.Models = append(status.Models, one)
		status.Held, status.Size = status.Held+one.Held, status.Size+one.Size
		ready, failure = ready && one.Ready, cmp.Or(failure, slot.recentFailure())
	}
	switch {
	case ready:
		status.State = StateReady
	case pulling:
		status.State = StateDownloading
	case failure != nil:
		status.State, status.Problem = StateFailed, failure.Error()
	}
	return status
}
