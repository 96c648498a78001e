package ui

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"os"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

const notSaved = "Not saved"

var protobufIsForConvert = say("this saves the card's JSON text; s on Convert saves protobuf")

// save writes the card to its own file or, if it has none, to one that the user names.
func (c *openCard) save() screen.Request {
	source := c.subject.Card.Result
	if source.Card.Wire != nil {
		return protobufIsForConvert
	}
	look := func(context.Context) bool { return hasOwnFile(source) }
	return screen.Compute("saving", look, func(ownFile bool) screen.Request {
		switch {
		case !ownFile || !fix.InPlace(source.Card):
			return c.askWhereToSave(source)
		case !c.subject.Unsaved():
			return say("nothing to save: there are no unsaved fixes")
		}
		return c.prepareToSave(source, source.File, true)
	})
}

// hasOwnFile reports whether a card came from a file that can take it back, which a pipe cannot.
func hasOwnFile(source *load.Result) bool {
	if source.File == "" {
		return false
	}
	info, err := os.Stat(source.File)
	return err != nil || info.Mode().IsRegular() // saving tells of a file that has gone
}

// askWhereToSave asks for a path, for a card that cannot go back where it came from.
func (c *openCard) askWhereToSave(source *load.Result) screen.Request {
	suggested := screen.FileStem(&load.Result{Public: source.Public}) + ".json" // a pipe's name is no use
	label := "save as"
	if source.File != "" && !fix.InPlace(source.Card) {
		label = "cannot fix it in place; save as JSON"
		suggested = screen.FileStem(source) + ".json"
	}
	return screen.AskPath(label, cmp.Or(c.savedAs, suggested), func(path string) screen.Request {
		if save.ForProtobuf(path) {
			return protobufIsForConvert
		}
		return c.prepareToSave(c.subject.Card.Result, path, false)
	})
}

// prepareToSave looks at the file that would be written, and asks any questions that it calls for before writing.
func (c *openCard) prepareToSave(source *load.Result, path string, inPlace bool) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		plan, err := save.Prepare(path, source)
		if !inPlace {
			plan, err = save.PrepareCard(ctx, path, source, false)
		}
		if err != nil {
			return screen.Send(screen.Fail(notSaved, err))
		}
		saving := screen.Saving{
			Plan:    plan,
			Source:  source,
			InPlace: inPlace,
			Write:   c.write(source, plan, inPlace),
		}
		return screen.Send(saving.Ask())
	}
	return screen.Work{Doing: "saving", Job: job}
}

// write returns the work of writing a card. Only the work's Finish touches the open card.
func (c *openCard) write(source *load.Result, plan *save.Plan, inPlace bool) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		data := fix.Alone(source.Card)
		if inPlace {
			data = fix.Bytes(source.Card)
		}
		if err := plan.Write(ctx, data); err != nil {
			return screen.Send(screen.Fail(notSaved, err))
		}
		var reread *load.Result
		if inPlace {
			reread = rereadIfSame(context.WithoutCancel(ctx), source, data)
		}
		said := text.Join(text.Good("saved "), text.Plain(plan.Path))
		holdsSecret := !bytes.Equal(model.AllSecrets.Blank(data), data)
		if holdsSecret {
			said = text.Join(text.Warn("the file holds a secret; "), said)
		}
		return func() screen.Request {
			c.subject = c.subject.Saved(source.Card, reread)
			c.savedAs = plan.Path
			if inPlace {
				c.watchFault = nil
			}
			return screen.Say(said)
		}
	}
	return screen.Work{Doing: "saving", Job: job, Writes: true}
}

// rereadIfSame reads a file that has just been written, so that later saves and the watch know this state of it.
// It returns nil if something else has changed the file already.
func rereadIfSame(ctx context.Context, source *load.Result, written []byte) *load.Result {
	reread, err := source.Reload(ctx)
	if err != nil || reread.Digest() != sha256.Sum256(written) {
		return nil
	}
	return reread
}
