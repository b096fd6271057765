package labelled

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
)

// ReadFile reads a file, and unpacks it if its name ends in .gz.
func ReadFile(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if err != nil || !strings.HasSuffix(path, ".gz") {
		return data, err
	}
	packed, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return io.ReadAll(packed)
}

// JSONLines reads a file that holds one record a line.
func JSONLines[Record any](path string) (records []Record, _ error) {
	data, err := ReadFile(path)
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		var record Record
		if err := decoder.Decode(&record); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		records = append(records, record)
	}
	return records, err
}
