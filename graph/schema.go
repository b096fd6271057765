package graph

import (
	"slices"
	"sync"
)

// Kind declares one kind of record to the stores.
type Kind struct {
	Label  Label
	Prefix string
	// Private records stay outside events, search and walks.
	Private bool
	// Derived records are made again from the event log, or soon expire, and so stay out of archives.
	Derived  bool
	Counters []string
}

// The labels.
const (
	LabelSource      Label = "Source"
	LabelAlias       Label = "Alias"
	LabelClaim       Label = "Claim"
	LabelInstance    Label = "Instance"
	LabelReading     Label = "Reading"
	LabelAssessment  Label = "Assessment"
	LabelRelation    Label = "Relation"
	LabelMatch       Label = "Match"
	LabelEmbedding   Label = "Embedding"
	LabelRequest     Label = "Request"
	LabelExamination Label = "Examination"
	LabelFinding     Label = "Finding"
	LabelDispute     Label = "Dispute"
	LabelTranscript  Label = "Transcript"
	LabelRuling      Label = "Ruling"
	LabelCitation    Label = "Citation"
	LabelLookup      Label = "Lookup"
	LabelLedger      Label = "Ledger"
	LabelLink        Label = "Link"
	LabelBand        Label = "Band"
	LabelTask        Label = "Task"
	LabelCursor      Label = "Cursor"
	LabelFailure     Label = "Failure"
	LabelAccount     Label = "Account"
	LabelHandle      Label = "Handle"
	LabelLogin       Label = "Login"
	LabelSecret      Label = "Secret"
	LabelSubmission  Label = "Submission"
	LabelModelJob    Label = "ModelJob"
	LabelReceipt     Label = "Receipt"
	LabelWatch       Label = "Watch"
	LabelCatch       Label = "Catch"
	LabelRemoval     Label = "Removal"
	LabelTombstone   Label = "Tombstone"
)

var kinds = []Kind{
	{Label: LabelSource, Prefix: "src", Counters: []string{CounterCited}},
	{Label: LabelAlias, Prefix: "als"},
	{Label: LabelClaim, Prefix: "clm"},
	{Label: LabelInstance, Prefix: "ins"},
	{Label: LabelReading, Prefix: "rdg"},
	{Label: LabelAssessment, Prefix: "asm"},
	{Label: LabelRelation, Prefix: "rel"},
	{Label: LabelMatch, Prefix: "mat"},
	{Label: LabelEmbedding, Prefix: "emb", Private: true, Derived: true},
	{Label: LabelRequest, Prefix: "req"},
	{Label: LabelExamination, Prefix: "exm"},
	{Label: LabelFinding, Prefix: "fnd"},
	{Label: LabelDispute, Prefix: "dsp"},
	{Label: LabelTranscript, Prefix: "trn", Private: true},
	{Label: LabelRuling, Prefix: "rul"},
	{Label: LabelCitation, Prefix: "cit"},
	// An export reads ledgers first, so that none of them tells of an entry that its lookups lack.
	{Label: LabelLedger, Prefix: "ldg", Private: true},
	{Label: LabelLookup, Prefix: "lkp", Private: true},
	{Label: LabelLink, Prefix: "lnk"},
	{Label: LabelBand, Prefix: "bnd", Private: true},
	{Label: LabelTask, Prefix: "tsk", Private: true, Derived: true},
	{Label: LabelCursor, Prefix: "cur", Private: true, Derived: true},
	{Label: LabelFailure, Prefix: "flr", Private: true, Derived: true},
	{Label: LabelAccount, Prefix: "acc"},
	{Label: LabelHandle, Prefix: "hdl", Private: true, Derived: true},
	{Label: LabelLogin, Prefix: "lgn", Private: true},
	{Label: LabelSecret, Prefix: "sec", Private: true},
	{Label: LabelSubmission, Prefix: "sub", Private: true},
	{Label: LabelModelJob, Prefix: "mjb", Private: true},
	{Label: LabelReceipt, Prefix: "rcp", Private: true, Derived: true},
	{Label: LabelWatch, Prefix: "wch", Private: true},
	{Label: LabelCatch, Prefix: "cat", Private: true},
	{Label: LabelRemoval, Prefix: "rmv", Private: true},
	{Label: LabelTombstone, Prefix: "tmb", Private: true},
}

// The types of edge.
const (
	EdgeNames         EdgeType = "NAMES"          // Alias to Source
	EdgeCites         EdgeType = "CITES"          // Source to Source
	EdgeDrawsOn       EdgeType = "DRAWS_ON"       // Source to Source, by an accepted Link
	EdgeMayDrawOn     EdgeType = "MAY_DRAW_ON"    // Source to Source, by a suggested Link
	EdgeCopyOf        EdgeType = "COPY_OF"        // Source to Source, by an accepted Link that republishes it whole
	EdgeMadeBy        EdgeType = "MADE_BY"        // Link to the Instance that draws
	EdgeRestates      EdgeType = "RESTATES"       // Link to the Instance that is drawn on
	EdgeInSource      EdgeType = "IN_SOURCE"      // Instance to Source
	EdgeAcceptedIn    EdgeType = "ACCEPTED_IN"    // an accepted Instance to Source
	EdgeInstanceOf    EdgeType = "INSTANCE_OF"    // Instance to Claim
	EdgeReads         EdgeType = "READS"          // Reading to Instance
	EdgeJudges        EdgeType = "JUDGES"         // a person's current Reading to Source
	EdgeDismissedFrom EdgeType = "DISMISSED_FROM" // a dismissed Instance to Source
	EdgeAssesses      EdgeType = "ASSESSES"       // Assessment to Claim
	EdgeMergedInto    EdgeType = "MERGED_INTO"    // a duplicate to the record that stands for it
	EdgeMatches       EdgeType = "MATCHES"        // Match to each of its two Claims
	EdgeExamines      EdgeType = "EXAMINES"       // Examination or Request to Source
	EdgeFor           EdgeType = "FOR"            // Examination to the Claim or Request that it serves
	EdgeFindingOf     EdgeType = "FINDING_OF"     // Finding to Examination
	EdgeWeighs        EdgeType = "WEIGHS"         // Reading to Finding
	EdgeContests      EdgeType = "CONTESTS"       // Dispute to each Reading, Assessment or Link that it covers
	EdgeSettles       EdgeType = "SETTLES"        // Ruling to Dispute
	EdgeBy            EdgeType = "BY"             // a person's record to Account
	EdgeStewardOf     EdgeType = "STEWARD_OF"     // Account to Claim
)

// EdgeTypes lists every type of edge.
func EdgeTypes() []EdgeType { return slices.Clone(edgeTypes) }

var edgeTypes = append(RelationEdges(),
	EdgeNames, EdgeCites, EdgeInSource, EdgeAcceptedIn, EdgeInstanceOf, EdgeReads, EdgeJudges, EdgeDismissedFrom, EdgeBy, EdgeStewardOf,
	EdgeDrawsOn, EdgeMayDrawOn, EdgeCopyOf, EdgeMadeBy, EdgeRestates,
	EdgeAssesses, EdgeMergedInto, EdgeMatches, EdgeExamines, EdgeFor, EdgeFindingOf, EdgeWeighs, EdgeContests, EdgeSettles,
)

// Kinds lists every kind of record.
func Kinds() []Kind { return slices.Clone(kinds) }

// KindOf finds a label's declaration.
func KindOf(label Label) (Kind, bool) {
	at := slices.IndexFunc(kinds, func(kind Kind) bool { return kind.Label == label })
	if at < 0 {
		return Kind{}, false
	}
	return kinds[at], true
}

// Indexes lists every index: one by key for each kind, and those declared beside the records.
// An index whose fields change takes a new name.
func Indexes() []Index {
	all := []Index{
		SourcesByAdded.Index, SourcesByCited.Index, SourcesByCheck.Index, SourcesByCorrected.Index, sourcesByArticle.Index, sourcesByPreprint.Index,
		CitationsBySource.Index, CitationsByWork.Index,
		ClaimsBySteward.Index, EmbeddingsByModel.Index,
		InstancesBySource.Index, InstancesByClaim.Index,
		LinksBySource.Index, LinksByOn.Index,
		BandsByValue.Index, linksBySourceAndRelation.Index, linksByOnAndRelation.Index,
		RankedLinksByOn.Index, RankedLinksBySource.Index, LinksByOnConcern.Index, LinksBySourceConcern.Index,
		ReadingsBySource.Index, ReadingsByInstance.Index, ReadingsByRuled.Index,
		DisputesByCreated.Index, DisputesByState.Index, DisputesByDeadline.Index,
		SubmissionsByTime.Index, SubmissionsByState.Index, SubmissionsByRetry.Index, SubmissionsByWatch.Index,
		ModelJobsByState.Index, ModelJobsByRetry.Index,
		WatchesByCreated.Index, CatchesByWatch.Index, ReceiptsByCreated.Index, FailuresByRule.Index,
		RemovalsByDue.Index, RemovalsBySwept.Index,
	}
	all = slices.Concat(all, accountIndexes(), examinationIndexes(), taskIndexes())
	for _, kind := range kinds {
		all = append(all, ByKey(kind.Label))
	}
	return all
}

// ByKey is the index of all the nodes of a label.
func ByKey(label Label) Index {
	kind, _ := KindOf(label)
	return Index{Name: kind.Prefix + "_by_key", Label: label}
}

// IndexesOf lists the indexes of one kind. The list is shared, and must not be changed.
func IndexesOf(label Label) []Index { return indexesByLabel()[label] }

var indexesByLabel = sync.OnceValue(func() map[Label][]Index {
	byLabel := map[Label][]Index{}
	for _, index := range Indexes() {
		byLabel[index.Label] = append(byLabel[index.Label], index)
	}
	return byLabel
})
