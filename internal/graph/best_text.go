package graph

// BestText gives the text that would be current, had these arrived in order.
func BestText(texts []TextInfo, chosenCopy string) TextInfo {
	source := &Source{ChosenCopy: chosenCopy}
	for _, text := range texts {
		if text.Copy == chosenCopy || source.WouldPrefer(text) {
			source.CurrentText = text.Hash
		}
		source.Texts = append(source.Texts, text)
	}
	current, _ := source.Text(source.CurrentText)
	return current
}
