// Package e2e tests the whole program: its commands, a running server and a browser together.
package e2e
