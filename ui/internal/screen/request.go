package screen

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Request is something that a screen asks of the explorer. nil asks nothing.
type Request interface{ request() }

type (
	// Say puts a line in the footer until the next key.
	Say text.Line
	// Read opens a page over the screen.
	Read struct {
		Title string
		Lines []text.Line
	}
	// Ask takes a line of text.
	Ask struct {
		Label, Initial string
		Then           func(answer string) Request
	}
	// Confirm goes on only after a yes. Otherwise may be nil.
	Confirm struct {
		Question        string
		Then, Otherwise func() Request
	}
	// Choose opens a menu.
	Choose struct {
		Title   string
		Entries []Entry
		Initial int
	}
	// Await runs slow work off the UI's goroutine. What it returns then runs on it.
	Await func(context.Context) func() Request

	// Load gets a card behind a spinner, and can be cancelled.
	Load struct {
		Name string
		Get  func(context.Context) (*load.Result, error)
		Then func(*load.Result) Request
	}

	// ShowField goes to a JSON Pointer on Fields.
	ShowField string
	// ShowStep goes to the named step on Convert. Without a Target, it is that of the card's repair.
	ShowStep struct {
		Name   string
		Target model.Layout
	}
	// Open loads a source.
	Open string
	// Inspect opens a card that is loaded already.
	Inspect struct{ Card *load.Result }
	// Compare shows how two loaded cards differ.
	Compare struct{ Old, New *load.Result }
	// Learn starts or resumes the tour.
	Learn struct{}
)

func (Say) request()       {}
func (Read) request()      {}
func (Ask) request()       {}
func (Confirm) request()   {}
func (Choose) request()    {}
func (Await) request()     {}
func (Load) request()      {}
func (ShowField) request() {}
func (ShowStep) request()  {}
func (Open) request()      {}
func (Inspect) request()   {}
func (Compare) request()   {}
func (Learn) request()     {}

// Fail opens a page that tells an error.
func Fail(title string, err error) Request { return Read{title, text.Error(err)} }
