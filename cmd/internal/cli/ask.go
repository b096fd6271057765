package cli

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"stemma/cmd/internal/folder"
	"stemma/cmd/internal/terminal"
	"stemma/readings/assist/model/local"
	"stemma/readings/questions"
	"stemma/web/api"
	"stemma/web/client"
	"stemma/web/operations"
)

// indexWait is how many seconds a question waits for an index that is being built.
const indexWait = "600"

type askOptions struct {
	question                questions.Question
	collection              string
	asJSON, asCSV, markdown bool
	noWait                  bool
}

func askCommand() *cobra.Command {
	s := withoutWorkers()
	var o askOptions
	command := &cobra.Command{
		Use:   "ask QUESTION",
		Short: "Ask a question, and see which sources say yes and which say no",
		Long: "Ask a question, and see which sources say yes and which say no, each with its own sentences.\n" +
			"An open question gets passages and claims. The question is not stored, and goes to no outside service.\n" +
			"The local models are downloaded if they are missing, and first read the sources that they have not read yet.",
		Example: "  stemma ask 'Does debate beat majority voting?'\n  stemma ask --collection Debate --csv 'Do more rounds improve accuracy?' > rounds.csv",
		Args:    needs("a question"),
		RunE: func(command *cobra.Command, words []string) error {
			o.question.Text = strings.Join(words, " ")
			return o.run(command, s)
		},
	}
	flags := command.Flags()
	s.register(flags)
	flags.StringVar(&o.collection, "collection", "", "ask only the sources of the collection with this `name`")
	flags.StringVar(&o.question.Statement, "statement", "", "the `words` that a yes affirms, in place of those made of the question")
	flags.IntVar(&o.question.Limit, "limit", questions.DefaultRows, "the most sources to list, up to "+strconv.Itoa(questions.MostRows))
	flags.BoolVar(&o.noWait, "no-wait", false, "answer at once, even if the local models are missing or have not read every source")
	flags.BoolVar(&o.asJSON, "json", false, "print the answer as JSON")
	flags.BoolVar(&o.asCSV, "csv", false, "print the table as CSV")
	flags.BoolVar(&o.markdown, "markdown", false, "print the table as Markdown, with citations and BibTeX")
	command.MarkFlagsMutuallyExclusive("json", "csv", "markdown")
	return command
}

func (o askOptions) run(command *cobra.Command, s settings) error {
	// A question that cannot be asked is refused before any download.
	o.question.Limit = cmp.Or(o.question.Limit, questions.DefaultRows)
	if _, err := questions.Understand(o.question); err != nil {
		return err
	}
	// Another machine's models and their work are for its admins to see to.
	prepares := !o.noWait && strings.TrimSpace(s.server+s.token) == ""
	if prepares {
		if err := pullForFolder(command, s); err != nil {
			return err
		}
	}
	behind := false
	err := withClient(command, s, func(ctx context.Context, server *client.Client) (err error) {
		if prepares {
			if behind, err = o.modelsAreBehind(ctx, server); behind || err != nil {
				return err
			}
		}
		return o.print(ctx, command, server)
	})
	if err != nil || !behind {
		return err
	}
	// Only now are workers started, since they also take up whatever other jobs are waiting.
	s.Idle = false
	return withClient(command, s, func(ctx context.Context, server *client.Client) error {
		if err := (&modelsWait{server: server, vectorsOnly: true}).runForLibrary(ctx, command); ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		} else if err != nil {
			command.PrintErrln("warning:", err)
		}
		return o.print(ctx, command, server)
	})
}

// pullForFolder gets missing models, unless there is no library to ask, or a server that gets its own.
func pullForFolder(command *cobra.Command, s settings) error {
	if folder.Exists(s.Data) {
		held, err := folder.Lock(s.Data)
		if _, served := folder.HolderOf(s.Data); err != nil && (served || !errors.Is(err, folder.ErrInUse)) {
			return nil //nolint:nilerr // opening the folder reports what is wrong with it
		} else if err == nil {
			if err := held.Unlock(); err != nil {
				return err
			}
		}
	} else if !s.IsShared() && !s.Creates {
		return nil
	}
	s.LocalModels.StandIn = standIn(command)
	models, err := s.LocalModels.Open(s.Offline, warningsOf(command))
	if err != nil || models == nil {
		return err
	}
	if !models.Ready() {
		if err = pullModels(command, models); err != nil && command.Context().Err() == nil {
			command.PrintErrln("warning:", err)
			err = nil
		}
	}
	return errors.Join(err, models.Close())
}

// modelsAreBehind reports whether waiting would let more of the library be found by meaning.
func (o askOptions) modelsAreBehind(ctx context.Context, server *client.Client) (bool, error) {
	models, err := client.Get[operations.LocalModels](ctx, server, "/models")
	if err != nil || models.State != local.StateReady && models.State != local.StateDownloading {
		return false, err
	}
	// A search by words is cheap, says how many texts have vectors, and refuses an unknown collection before any wait.
	query := url.Values{"q": {"anything"}, "collection": {o.collection}, "words_only": {"true"}, "limit": {"1"}, "wait": {indexWait}}
	found, err := client.Get[operations.Results](ctx, server, "/search?"+query.Encode())
	return err == nil && (found.Meaning.WithVectors < found.Meaning.Texts || models.State == local.StateDownloading), err
}

func (o askOptions) print(ctx context.Context, command *cobra.Command, server *client.Client) error {
	query := url.Values{
		"q": {o.question.Text}, "statement": {o.question.Statement}, "collection": {o.collection}, "limit": {strconv.Itoa(o.question.Limit)}, "wait": {indexWait},
	}
	if o.noWait {
		query.Del("wait")
	}
	command.PrintErrln("Reading the sources…")
	answer, err := client.Get[api.EvidenceTable](ctx, server, api.AskPath+"?"+query.Encode())
	if err != nil {
		return err
	}
	defer printCaveats(command, answer)
	switch query.Set("shown", answer.Stamp); {
	case o.asJSON:
		return printJSON(command.OutOrStdout(), answer)
	case o.asCSV:
		return server.Download(ctx, api.AskPath+"/table.csv?"+query.Encode(), command.OutOrStdout())
	case o.markdown:
		return server.Download(ctx, api.AskPath+"/table.md?"+query.Encode(), command.OutOrStdout())
	}
	return printAnswer(command.OutOrStdout(), answer)
}

func printCaveats(command *cobra.Command, answer api.EvidenceTable) {
	for _, caveat := range answer.Caveats {
		command.PrintErrln(terminal.Printable(caveat))
	}
	if answer.More {
		command.PrintErrln("More sources bear on this. A higher --limit reads them too.")
	}
}
