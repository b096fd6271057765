package accounts

import (
	"fmt"
	"unicode/utf8"

	"github.com/alexedwards/argon2id"
	"golang.org/x/text/unicode/norm"

	"stemma/internal/readings"
)

// Limits on a password, in characters.
const (
	MinPassword = 8
	maxPassword = 1000
)

// hashPassword uses 19 MB and two passes, the least that OWASP advises for Argon2id.
func hashPassword(password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > maxPassword {
		return "", readings.Invalid("password", "A password has from %d to %d characters.", MinPassword, maxPassword)
	}
	params := &argon2id.Params{Memory: 19 << 10, Iterations: 2, Parallelism: 1, SaltLength: 16, KeyLength: 32}
	hash, err := argon2id.CreateHash(norm.NFC.String(password), params)
	if err != nil {
		return "", fmt.Errorf("hash the password: %w", err)
	}
	return hash, nil
}

func passwordMatches(password, hash string) bool {
	matches, err := argon2id.ComparePasswordAndHash(norm.NFC.String(password), hash)
	return err == nil && matches
}
