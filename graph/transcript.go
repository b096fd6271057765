package graph

import "stemma/segment"

// Transcript holds every move of a dispute, the sealed ones too. It is private: package dispute says who sees what.
type Transcript struct {
	Meta
	Dispute Key    `json:"dispute"`
	Moves   []Move `json:"moves,omitempty"`
	// Asks are the moves that a model is to make, or could not.
	Asks []ModelAsk `json:"asks,omitempty"`
}

// TranscriptKey gives the key of a dispute's transcript.
func TranscriptKey(dispute Key) Key { return KeyOf(LabelTranscript, string(dispute)) }

// ModelAsk is one move that a model is to make for a party.
type ModelAsk struct {
	For   Key      `json:"for"`
	Kind  MoveKind `json:"kind"`
	Round int      `json:"round"`
	About string   `json:"about,omitempty"`
	// Unasked marks a move that falls to the model by the rules.
	Unasked bool `json:"unasked,omitempty"`
	// Problem says why it gave up.
	Problem string `json:"problem,omitempty"`
}

// Move is one step of a dispute. Its kind says which of the other fields it has.
type Move struct {
	Kind MoveKind `json:"kind"`
	// By is unset where a deadline passed. Model names the model that wrote the move for that account.
	By    Key    `json:"by,omitempty"`
	Model string `json:"model,omitempty"`
	At    Time   `json:"at"`
	// Text is Markdown.
	Text          string         `json:"text,omitempty"`
	Quotes        []Quote        `json:"quotes,omitempty"`
	Crux          string         `json:"crux,omitempty"`
	Passages      []CitedPassage `json:"passages,omitempty"`
	Probabilities []Probability  `json:"probabilities,omitempty"`
	Adopts        bool           `json:"adopts,omitempty"`
	Points        []Point        `json:"points,omitempty"`
	// About is the id of a statement.
	About      string  `json:"about,omitempty"`
	Verdict    Holding `json:"verdict,omitempty"`
	Confidence int     `json:"confidence,omitempty"`
}

// MoveKind says what a move does.
type MoveKind string

// The kinds of move.
const (
	MoveTurn     MoveKind = "turn"     // names the crux, and keeps or adopts a verdict
	MoveArgue    MoveKind = "argue"    // makes claims
	MoveObject   MoveKind = "object"   // objects to each of the other side's claims, or concedes it
	MovePick     MoveKind = "pick"     // chooses the objection to pursue
	MoveAsk      MoveKind = "ask"      // asks what a statement meant
	MoveAnswer   MoveKind = "answer"   // says what it meant
	MoveShow     MoveKind = "show"     // closes, with the exchange that the judge is to see, or none
	MoveSit      MoveKind = "sit"      // takes a judge's seat, with a first view
	MoveRule     MoveKind = "rule"     // a single judge's decision
	MoveVote     MoveKind = "vote"     // a panellist's
	MoveDiscuss  MoveKind = "discuss"  // a panellist's word before the second vote
	MoveWithdraw MoveKind = "withdraw" // the opener gives up
	MoveExpire   MoveKind = "expire"   // a deadline passed
)

// MoveKinds lists the moves that an account can make.
func MoveKinds() []MoveKind {
	return []MoveKind{MoveTurn, MoveArgue, MoveObject, MovePick, MoveAsk, MoveAnswer, MoveShow, MoveSit, MoveRule, MoveVote, MoveDiscuss, MoveWithdraw}
}

// Point is a claim in an argument, or the reply to one.
type Point struct {
	Text     string  `json:"text,omitempty"`
	Quotes   []Quote `json:"quotes,omitempty"`
	Concedes bool    `json:"concedes,omitempty"`
}

// Probability is how likely a speaker finds a verdict.
type Probability struct {
	Verdict Holding `json:"verdict"`
	Percent int     `json:"percent"`
}

// CitedPassage is a passage of the text that a source had when it was cited.
type CitedPassage struct {
	Weighed
	Source Key    `json:"source"`
	Text   string `json:"text"`
}

// Quote is a quotation in an argument, with what was found of it when the move was made.
type Quote struct {
	Words  string          `json:"words"`
	Status QuoteStatus     `json:"status"`
	Source Key             `json:"source,omitempty"`
	Anchor *segment.Anchor `json:"anchor,omitempty"`
}

// QuoteStatus says whether a source holds a quotation.
type QuoteStatus string

// The statuses of a quotation.
const (
	QuoteVerified QuoteStatus = "verified"
	// QuoteDiffers has the anchor of the words that come nearest.
	QuoteDiffers  QuoteStatus = "differs"
	QuoteNotFound QuoteStatus = "not_found"
)
