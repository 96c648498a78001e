package model_test

import (
	"errors"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
)

func TestAnErrorSaysWhere(t *testing.T) {
	at := model.Position{Line: 39, Column: 1}
	for want, failure := range map[string]*model.Error{
		"card.json:39:1: broken": {Source: "card.json", Position: at, Message: "broken", Hint: "mend it"},
		"card.json: broken":      {Source: "card.json", Message: "broken"},
		"39:1: broken":           {Position: at, Message: "broken"},
		"broken":                 {Message: "broken"},
	} {
		if got := failure.Error(); got != want {
			t.Errorf("Error() is %q, want %q", got, want)
		}
		if got := model.MessageOf(failure); got != "broken" {
			t.Errorf("MessageOf(%q) is %q, want only the message", want, got)
		}
	}
	if got := model.MessageOf(errors.New("plain")); got != "plain" {
		t.Errorf("MessageOf a plain error is %q", got)
	}
}
