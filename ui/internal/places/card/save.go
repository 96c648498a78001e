package card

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
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

const notSaved = "Not saved"

var protobufIsForConvert = action.Tell("This saves the card's JSON text. Convert saves protobuf.")

// save writes the card to its own file or, if it has none, to one that the user names.
func (c *Card) save() action.Request {
	source := c.subject.Card.Result
	if source.Card.Wire != nil {
		return protobufIsForConvert
	}
	unsaved := c.subject.Unsaved()
	question := "Save as"
	suggested := screens.FileStem(&load.Result{Public: source.Public}) // A pipe's name is no use.
	if source.File != "" && !fix.InPlace(source.Card) {
		question = "It cannot be fixed where it stands. Save it as JSON"
		suggested = screens.FileStem(source)
	}
	askWhere := action.AskPath(question, cmp.Or(c.savedAs, suggested+".json"), func(path string) action.Request {
		if save.ForProtobuf(path) {
			return protobufIsForConvert
		}
		return c.prepareToSave(source, path, false)
	})
	return action.Asking("saving", func(context.Context) action.Request {
		switch {
		case !hasOwnFile(source) || !fix.InPlace(source.Card):
			return askWhere
		case !unsaved:
			return action.Tell("There is nothing to save.")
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
	return err != nil || info.Mode().IsRegular() // Saving tells of a file that has gone.
}

// prepareToSave looks at the file that would be written, and asks about any risk before writing.
func (c *Card) prepareToSave(source *load.Result, path string, inPlace bool) action.Request {
	return action.Slow("saving", func(ctx context.Context) action.Request {
		plan, err := save.Prepare(path, source)
		if !inPlace {
			plan, err = save.PrepareCard(ctx, path, source, false)
		}
		if err != nil {
			return action.Fail(notSaved, err)
		}
		return screens.ConfirmWrite(plan, source, inPlace, c.write(source, plan, inPlace))
	})
}

// write returns the work of writing a card. Only the work's result touches the open card.
func (c *Card) write(source *load.Result, plan *save.Plan, inPlace bool) action.Request {
	job := func(ctx context.Context) action.Request {
		data := fix.Alone(source.Card)
		if inPlace {
			data = fix.Bytes(source.Card)
		}
		if err := plan.Write(ctx, data); err != nil {
			return action.Fail(notSaved, err)
		}
		var reread *load.Result
		if inPlace {
			reread = rereadIfSame(context.WithoutCancel(ctx), source, data)
		}
		said := text.Join(text.Good("Saved "), text.Plain(plan.Path))
		if !bytes.Equal(model.AllSecrets.Blank(data), data) {
			said = text.Join(text.Warn("The file holds a secret. "), said)
		}
		return action.Call(func() action.Request {
			c.subject = new(c.subject.Saved(source.Card, reread))
			c.savedAs = plan.Path
			if inPlace {
				c.stale = nil
			}
			// A new watch starts from the file as it is now, and so does not take this save for a change.
			return action.All{c.Resume(), screens.Goto{Tab: c.tab.title}, action.Say(said)}
		})
	}
	return action.Work{Doing: "saving", Job: job, Writes: true}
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
