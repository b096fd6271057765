package ingest

import "github.com/riverqueue/river"

// workers lists every kind of job.
func (p *Pipeline) workers() *river.Workers {
	workers := river.NewWorkers()
	river.AddWorker(workers, &stageWorker{pipeline: p})
	river.AddWorker(workers, river.WorkFunc(p.workRecheck))
	river.AddWorker(workers, &modelWorker{pipeline: p})
	river.AddWorker(workers, &moveWorker{pipeline: p})
	p.addWatchWorkers(workers)
	return workers
}

// periodicJobs lists the jobs that start by the clock. They all need the network.
func (p *Pipeline) periodicJobs() (jobs []*river.PeriodicJob) {
	if p.offline {
		return nil
	}
	jobs = append(jobs, p.recheckSchedule())
	jobs = append(jobs, p.watchJobs()...)
	return jobs
}
