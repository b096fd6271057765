package cli

import (
	"github.com/spf13/cobra"

	"stemma/readings/assist/drift"
)

const comparisonExample = `{"original": "Shade may help ferns.", "restatement": "Shade helps ferns."}`

func compareCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "compare",
		Short: "Mark how restatements depart from their originals",
		Long: `Read JSON lines {"original", "restatement"} from standard input, and print a line for each:` +
			"\na suggested fidelity, and flags on the words that changed. Nothing is stored, and no network is used.",
		Example: "  echo '" + comparisonExample + "' | stemma compare",
		Args:    onlyStandardInput,
		RunE: func(command *cobra.Command, _ []string) error {
			return jsonLines[drift.Texts, compared]{example: comparisonExample, answer: compareTexts, refusal: func(problem string) compared {
				return compared{Result: drift.Result{Fidelity: drift.Unclear, Flags: []drift.Flag{}}, Error: problem}
			}}.run(command)
		},
	}
}

// compared is a line of compare's output.
type compared struct {
	drift.Result
	Error string `json:"error,omitempty"`
}

func compareTexts(texts drift.Texts) (compared, error) {
	if err := drift.Check(texts.Original, texts.Restatement); err != nil {
		return compared{}, err
	}
	return compared{Result: drift.Compare(texts.Original, texts.Restatement)}, nil
}
