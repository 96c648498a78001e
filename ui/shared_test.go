//go:build shared

package ui

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestEverySharedCardOnEveryScreen(t *testing.T) { throughEveryScreen(t, fixture.Shared(t)) }
