package cli

import (
	"context"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/patch"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
)

// writeChanges writes a changed input to its file, prints its diff, or does both, as the flags ask.
func (r *rewriter) writeChanges(ctx context.Context, file *fleet.EditedFile) error {
	if r.inPlace && file.Source != nil && !isRegularFile(file.Source.File) {
		return &model.Error{
			Message: "--in-place can change only a file",
			Hint:    "save the card to a file and name that, or leave out --in-place and pipe the diff to patch FILE",
		}
	}
	if file.New == nil || !r.inPlace && r.output != "diff" {
		return nil
	}
	// The texts are searched, and not the bytes, which may be UTF-16.
	if err := save.RefuseCredential([]byte(file.Before + file.After)); err != nil {
		return err
	}
	if r.inPlace {
		plan, err := save.Prepare(file.Source.File, file.Source)
		if err != nil {
			return err
		}
		if err := r.writeFile(ctx, plan, file.New); err != nil {
			return err
		}
		r.warnOfSecret(inputName(file.Source), "the file", file.After)
	}
	if r.output == "diff" {
		return r.printDiff(file)
	}
	return nil
}

// printDiff prints a masked preview on a terminal, and elsewhere the exact diff, so that it can be applied.
func (r *rewriter) printDiff(file *fleet.EditedFile) error {
	name, err := r.nameInDiff(file.Source)
	if err != nil {
		return err
	}
	if isTerminal(os.Stdout) {
		r.out().Lines(diff.Unified(name, file.Before, file.After)...)
	} else {
		unified := patch.Unified(name, file.Old, file.New)
		r.out().Raw(unified)
		searched := string(unified)
		if !utf8.Valid(file.Old) { // a diff of UTF-16 holds the whole file
			searched = file.Before
		}
		r.warnOfSecret(inputName(file.Source), "the diff", searched)
	}
	r.flush()
	return nil
}

// nameInDiff returns the name of the file that a diff applies to.
func (r *rewriter) nameInDiff(source *load.Result) (string, error) {
	if !isRegularFile(source.File) {
		const howToApply = " is not a file. To apply the diff to your copy, pipe it to patch FILE."
		r.tell(text.Muted(inputName(source) + howToApply))
		return "agent-card.json", nil
	}
	return r.folder.Name(source.File)
}

// inputName returns a source's name without its pointer.
func inputName(source *load.Result) string {
	if container := source.Card.Container; container != nil {
		return strings.TrimSuffix(source.Name, "#"+container.Pointer)
	}
	return source.Name
}

// warnOfSecret warns if content that has to stay exact, such as "the diff", shows a secret.
func (r *rewriter) warnOfSecret(name, holder, content string) {
	if model.AllSecrets.Mask(content) != content {
		r.warn(name + ": " + holder + " holds a secret from one of the card's URLs, unmasked")
	}
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
