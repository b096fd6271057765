package dataset

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"stemma/segment"
	"stemma/segment/divide"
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

// Untar gives the files of a .tar.gz by their paths.
func Untar(path string) (map[string]string, error) {
	packed, err := ReadFile(path)
	if err != nil {
		return nil, err
	}
	files := map[string]string{}
	for archive := tar.NewReader(bytes.NewReader(packed)); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		data, err := io.ReadAll(archive)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if header.Typeflag == tar.TypeReg {
			files[header.Name] = string(data)
		}
	}
}

// Document reads a file and divides it.
func Document(ctx context.Context, path string) (*segment.Text, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := divide.Document(ctx, data, divide.Origin{Name: filepath.Base(path)})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, text.Validate()
}
