package cli

import (
	"context"
	"errors"
	"math"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"stemma/readings/assist/model"
	"stemma/readings/assist/model/local"
	"stemma/readings/assist/stance"
)

const stanceExample = `{"claim": "Does shade help ferns?", "text": "Ferns grew faster in the shade."}`

func stanceCommand() *cobra.Command {
	var f modelFlags
	command := &cobra.Command{
		Use:   "stance",
		Short: "Tell whether texts affirm or deny claims",
		Long: `Read JSON lines {"claim", "text"} from standard input: a statement or a yes/no question, and plain prose.` +
			"\nPrint a line for each: affirms, denies, mixed, unsure or silent, with a confidence and the sentences that it went by." +
			"\nNothing is stored. The local models are downloaded if they are missing, and no text leaves this machine.",
		Example: "  echo '" + stanceExample + "' | stemma stance",
		Args:    onlyStandardInput,
		RunE: func(command *cobra.Command, _ []string) error {
			return withModels(command, f, func(ctx context.Context, models *local.Models) error {
				return jsonLines[claimAndText, stanceLine]{
					example: stanceExample,
					ahead:   2 * runtime.GOMAXPROCS(0),
					answer:  func(asked claimAndText) (stanceLine, error) { return stanceOf(ctx, models, asked) },
					refusal: func(problem string) stanceLine {
						return stanceLine{Stance: stance.Unsure, Quotes: []string{}, Error: problem}
					},
				}.run(command)
			})
		},
	}
	f.register(command.Flags())
	return command
}

type claimAndText struct {
	Claim string `json:"claim"`
	// Text is nil if the field is missing, which is a mistake. An empty text is not.
	Text *string `json:"text"`
}

// stanceLine is a line of stance's output.
type stanceLine struct {
	Stance     stance.Stance `json:"stance"`
	Confidence float64       `json:"confidence"`
	Quotes     []string      `json:"quotes"`
	Statement  string        `json:"statement,omitempty"`
	ByWords    bool          `json:"by_words,omitempty"`
	Cut        bool          `json:"cut,omitempty"`
	Note       string        `json:"note,omitempty"`
	Error      string        `json:"error,omitempty"`
}

func stanceOf(ctx context.Context, reader model.Reader, asked claimAndText) (stanceLine, error) {
	if asked.Text == nil {
		return stanceLine{}, errors.New(`"text" is missing`)
	}
	a, err := stance.OfText(ctx, reader, asked.Claim, *asked.Text)
	return stanceLine{
		Stance: a.Stance, Confidence: math.Round(a.Confidence*1000) / 1000, Quotes: a.Quotes,
		Statement: a.Statement, ByWords: a.ByWords, Cut: a.Cut, Note: strings.Join(a.Notes, " "),
	}, err
}
