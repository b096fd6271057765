// Stemma is a claim-and-evidence graph server. It stores papers, suggests their
// claims, and keeps stewards' readings of whether the evidence carries them.
package main

import "stemma/cmd/internal/cli"

func main() { cli.Main() }
