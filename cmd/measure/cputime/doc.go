// Package cputime times work by the processor time that it takes, since measurements often share a machine.
package cputime
