package ui

import (
	"cmp"
	"strings"

	"stemma/graph"
	"stemma/graph/notes"
	"stemma/readings/history"
	"stemma/readings/view"
)

// describe names an event, and says what it changed. Kinds that read well as they are need no case.
func describe(event history.Event) (name, detail string) {
	if event.Account != nil {
		return describeAccount(event)
	}
	if event.Dispute != "" {
		return describeDispute(event)
	}
	switch event.Kind {
	case graph.EventSourceAdded:
		return "Added", "Entered the graph"
	case graph.EventSourceRemoved:
		return "Source removed", "Taken out for good, with the work on it"
	case graph.EventLinksRemoved:
		return "Links removed", "A source that this one drew on was removed"
	case graph.EventAliasAdded:
		return "Address", "Also found as " + strings.TrimPrefix(event.Value, graph.SchemeURL)
	case graph.EventTextDivided:
		return "Divided", "Copy stored, and divided by its own structure"
	case graph.EventTextChosen:
		return "Text chosen", joined("Another text was made the current one", event.Reason)
	case graph.EventTextDetached:
		return "Text detached", joined("It became a source of its own", event.Reason)
	case graph.EventSourcesMerged:
		return "Merged", joined(event.Value+" was found to be a duplicate", event.Reason)
	case graph.EventSourcesUnmerged:
		return "Merge undone", joined(event.Value+" stands alone again", event.Reason)
	case graph.EventSourcesKeptApart:
		return "Kept apart", "A suggested twin is another work"
	case graph.EventFactsChecked:
		return "Facts", "Looked up, " + factOriginNames[graph.FactOrigin(event.Value)]
	case graph.EventFactsChanged:
		return "Facts changed", joined(label(event.Reason), factOriginNames[graph.FactOrigin(event.Value)])
	case graph.EventCorrectionNoticed, graph.EventCorrectionLifted:
		return describeCorrection(event)
	case graph.EventCitationsResolved:
		return "References", "Resolved; works cited: " + event.Value
	case graph.EventCitationsChecked:
		return "Citation check", "Citing sentences set beside the cited work: " + event.Value
	case graph.EventCitationsMoved:
		return "Citations", "Earlier references were found to mean this work"
	case graph.EventCorrectionTakenBack:
		return "Taken back", joined(replaced(label(event.Value), quoted(event.Previous)), event.Reason)
	case graph.EventClaimsExtracted:
		return "Extracted", event.Value + " suggested by the " + event.Reason
	case graph.EventReadingRecorded:
		if name = "Reading"; event.Previous != "" {
			name = "Reading revised"
		}
		return name, joined(replaced(eventVerdict(event), previousVerdict(event)), event.Reason)
	case graph.EventReadingWithdrawn, graph.EventReadingConfirmed, graph.EventReadingAccepted, graph.EventReadingDismissed, graph.EventClaimAssessed:
		return label(event.Kind), joined(replaced(eventVerdict(event), previousVerdict(event)), event.Reason)
	case graph.EventClaimMade, graph.EventClaimReworded:
		return label(event.Kind), joined(replaced(quoted(event.Value), quoted(event.Previous)), event.Reason)
	case graph.EventInstanceEdited, graph.EventFactCorrected:
		return label(event.Kind), joined(replaced(bare(event.Value), quoted(event.Previous)), event.Reason)
	case graph.EventLinkRecorded, graph.EventLinkSuggested, graph.EventLinkAccepted, graph.EventLinkChanged, graph.EventLinkDismissed:
		return label(event.Kind), joined(replaced(label(event.Value), plain(event.Previous)), notes.Plain(event.Reason))
	case graph.EventMatchSuggested, graph.EventMatchJudged, graph.EventClaimAttached:
		return label(event.Kind), "By the " + event.Reason
	case graph.EventQuestionKept:
		return "Question kept", quoted(event.Value)
	case graph.EventAnswerArrived:
		return newsWords(graph.Stance(event.Value)), "A suggestion, until a person decides"
	case graph.EventAnswerJudged:
		return "Row suggested", label(event.Value)
	case graph.EventAnswerLapsed:
		return "Suggestion taken back", "It was judged again"
	case graph.EventSourceCollected:
		return "Put in a collection", event.Value
	case graph.EventSourceUncollected:
		return "Taken out of a collection", event.Value
	case graph.EventCollectionRenamed:
		return label(event.Kind), replaced(event.Value, event.Previous)
	case graph.EventStewardChanged:
		return "Steward", "Now " + cmp.Or(event.Value, "no one")
	case graph.EventClaimsMerged, graph.EventMergeUndone, graph.EventClaimsRelated, graph.EventRelationRemoved:
		return label(event.Kind), event.Reason
	}
	return label(event.Kind), joined(event.Value, event.Reason)
}

// eventVerdict gives a reading's verdict with its stance, and a status or a fidelity by its name.
func eventVerdict(event history.Event) string {
	return view.VerdictWords(event.Stance, graph.Verdict(event.Value))
}

func previousVerdict(event history.Event) string {
	return strings.ToLower(holdingWords(event.Stance, graph.Holding(event.Previous)))
}

func describeCorrection(event history.Event) (name, detail string) {
	kind, article, _ := strings.Cut(event.Value, " of ")
	if name = label(kind); event.Kind == graph.EventCorrectionLifted {
		name += " no longer listed"
	}
	if article != "" {
		detail = "Of the journal article, " + article
	}
	if event.Reason != "" {
		detail = joined(detail, "Notice "+event.Reason)
	}
	return name, detail
}

func describeAccount(event history.Event) (name, detail string) {
	who := event.Account.Name
	switch event.Kind {
	case graph.EventAccountMade:
		return "Joined", "As " + aRole(event.Value)
	case graph.EventAccountRenamed:
		if event.Previous == "" {
			return "Name changed", ""
		}
		return "Name changed", "Was " + event.Previous
	case graph.EventAccountErased:
		return "Name erased", "The work stays, under the label " + who
	case graph.EventAccountRole:
		return "Role changed", replaced(who+" is now "+aRole(event.Value), aRole(event.Previous))
	case graph.EventAccountModel:
		return "Account", who + " is a model"
	case graph.EventAccountPerson:
		return "Account", who + " is a person"
	case graph.EventAccountDisabled:
		return "Account", who + " can no longer sign in"
	case graph.EventAccountEnabled:
		return "Account", who + " can sign in again"
	}
	return label(event.Kind), who
}

func aRole(role string) string {
	if graph.Role(role) == graph.RoleAdmin {
		return "an " + role
	}
	return "a " + role
}

func replaced(value, previous string) string {
	if previous == "" {
		return value
	}
	return value + ", was " + previous
}

func quoted(words string) string {
	if words == "" {
		return ""
	}
	return "“" + bare(words) + "”"
}

// otherClaimWord leads from an event's claim to its second one.
func otherClaimWord(event history.Event) string {
	switch event.Kind {
	case graph.EventClaimsMerged:
		return "into:"
	case graph.EventClaimAttached:
		return "to:"
	case graph.EventMatchSuggested, graph.EventMatchJudged, graph.EventMatchWithdrawn, graph.EventMatchRejected:
		return "with:"
	case graph.EventClaimsRelated, graph.EventRelationRemoved:
		return event.Value + ":"
	}
	return "from:"
}
