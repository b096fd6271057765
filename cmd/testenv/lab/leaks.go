package lab

import (
	"net/http"
	"regexp"

	"stemma/cmd/testenv/expect"
)

// Gives reports whether the reply holds the words.
func (u *User) Gives(words *regexp.Regexp, method, address string) bool {
	status, header, body := u.Fetch(method, address)
	expect.Equal(u.T, "a server error at "+address, status >= http.StatusInternalServerError, false)
	return words.MatchString(header) || words.Match(body)
}

// Finds lists the addresses whose reply holds the words.
func (u *User) Finds(words *regexp.Regexp, addresses []string) (found []string) {
	for _, address := range addresses {
		if u.Gives(words, http.MethodGet, address) {
			found = append(found, address)
		}
	}
	return found
}
