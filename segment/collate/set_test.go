package collate

import "testing"

// Fingerprints are stored, so neither the tokeniser nor the hash may change what they are made of.
func TestHashesOfWordsStayAsTheyWereStored(t *testing.T) {
	if runs := runsOf(appendWords(nil, "Naïve GPT-4 模型"), 5); len(runs) != 1 || runs[0] != 0xa2c65f064d64a65e {
		t.Errorf("got %#x", runs)
	}
}
