package cli

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/app"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/model/local/download"
)

const redrawEvery = 200 * time.Millisecond

// downloadBar follows the local models' download on standard error. It is silent while there is none.
type downloadBar struct {
	command *cobra.Command
	models  *local.Models
	stop    func()

	mutex sync.Mutex
	// bar is nil between downloads.
	bar *progress
}

func showDownload(command *cobra.Command, models *local.Models) *downloadBar {
	d, ended := &downloadBar{command: command, models: models}, make(chan struct{})
	if status := models.Status(); status.State != local.StateReady && models.CanPull() {
		d.begin(status)
	}
	var drawing sync.WaitGroup
	drawing.Go(func() {
		for {
			select {
			case <-ended:
				return
			case <-time.After(redrawEvery):
				d.update()
			}
		}
	})
	d.stop = func() {
		close(ended)
		drawing.Wait()
		d.update()
	}
	return d
}

func (d *downloadBar) begin(status local.Status) {
	d.command.PrintErrf("Getting the local models (%s), which let Stemma read for meaning.\n", download.Megabytes(status.Size))
	d.bar = newProgressOf(d.command, megabytes(status.Held), megabytes(status.Size), " MB")
}

func megabytes(bytes int64) int { return int((bytes + 5e5) / 1e6) }

func (d *downloadBar) update() {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	status := d.models.Status()
	if d.bar == nil {
		if status.State == local.StateDownloading {
			d.begin(status)
		}
		return
	}
	if d.bar.reach(megabytes(status.Held)); status.State == local.StateDownloading {
		return
	}
	d.bar.finish()
	if d.bar = nil; status.State == local.StateReady {
		d.command.PrintErrln("The local models are ready.")
	}
}

// keepModels fetches the models beside a command that runs until it is stopped. The function that it gives ends that.
func keepModels(command *cobra.Command, a *app.App, s settings) (stop func()) {
	if a.Models != nil && !a.Models.Ready() && !a.Models.CanPull() {
		s.tell(command, a.Log, "The local models are not on this machine and --offline downloads nothing, so Stemma goes by words. `stemma models pull` gets them.")
	}
	if !a.Models.CanPull() {
		return func() {}
	}
	beforeWarning, stopBar := func() {}, func() {}
	if !s.LogsJSON() {
		bar := showDownload(command, a.Models)
		beforeWarning, stopBar = bar.update, bar.stop
	}
	ctx, cancel := context.WithCancel(command.Context())
	var keeping sync.WaitGroup
	keeping.Go(func() {
		a.Models.Keep(ctx, func(err error, retry time.Duration) {
			beforeWarning()
			a.Log.WarnContext(ctx, fmt.Sprint("the local models have not arrived, so Stemma goes by words; it will try again in ", retry), "error", err)
		})
	})
	return func() {
		cancel()
		keeping.Wait()
		stopBar()
	}
}

// tell prints a line for people, or logs it where programs read standard error.
func (s settings) tell(command *cobra.Command, log *slog.Logger, line string) {
	if s.LogsJSON() {
		log.WarnContext(command.Context(), line)
	} else {
		command.PrintErrln(line)
	}
}

// warningsOf gives a log for a command that has no flags for one.
func warningsOf(command *cobra.Command) *slog.Logger {
	return slog.New(slog.NewTextHandler(command.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
}
