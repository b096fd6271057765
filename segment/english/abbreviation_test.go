package english

import (
	"maps"
	"testing"
)

func TestAbbreviationsAreReadFromTheirDefinitions(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"Patients with heart failure (HF) had a low quality of life (QoL).":               {"HF": "heart failure", "QoL": "quality of life"},
		"We let large language models (LLMs) hold a multi-agent debate (MAD; see below).": {"LLM": "large language model", "MAD": "multi-agent debate"},
		"An electrocardiogram (ECG) and a sleep study score (SSS).":                       {"ECG": "electrocardiogram", "SSS": "sleep study score"},
		"Risk fell (HR, 0.5) in Leeds (UK), in some (most) of them (2020). (AB)":          {},
	} {
		if got := Abbreviations(text); !maps.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}
