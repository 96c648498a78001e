package save

import (
	"context"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Card is the content of one of the files that are written together.
type Card struct {
	Name    string
	Data    []byte
	Private bool // the file is for its owner alone
}

// A Folder says what writing some cards into one folder would do.
// The caller decides about Replaced, Changed and Caveats before it calls Write.
type Folder struct {
	Path     string
	Replaced []string // the names of the files that hold something else now
	Changed  []string // the names of the sources' own files that no longer hold what was read
	Caveats  []string // whole sentences, each after the name of its file

	pending []pendingCard // leaves out the files that are up to date
}

// A pendingCard is a card that has yet to be written.
type pendingCard struct {
	Card
	plan *Plan  // nil while the folder does not exist
	old  []byte // what to put back if a later file fails
}

// PrepareFolder is [PrepareCard] for several cards that were made from the sources. The folder need not exist.
func PrepareFolder(ctx context.Context, path string, cards []Card, sources ...*load.Result) (*Folder, error) {
	info, err := os.Stat(path)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case missing:
	case err != nil:
		return nil, explain(path, err)
	case !info.IsDir():
		return nil, &model.Error{Source: path, Message: "this is a file, and several cards need a folder"}
	}
	folder := &Folder{Path: path}
	for _, card := range cards {
		if err := RefuseCredential(card.Data); err != nil {
			return nil, err
		}
		if missing {
			folder.pending = append(folder.pending, pendingCard{Card: card})
		} else if err := folder.prepare(ctx, card, sources); err != nil {
			return nil, err
		}
	}
	return folder, nil
}

// prepare works out what writing one card into the existing folder would do.
func (f *Folder) prepare(ctx context.Context, card Card, sources []*load.Result) error {
	path := filepath.Join(f.Path, card.Name)
	plan, err := Prepare(path, nil)
	if err != nil {
		return err
	}
	if plan.seen.isStream() {
		return explain(path, errors.New("it is a pipe or a device"))
	}
	for _, source := range sources {
		own, err := PrepareCard(ctx, path, source, true) // The caller decides about Replaced.
		if err != nil {
			return err
		}
		if own.Changed {
			f.Changed = append(f.Changed, card.Name)
		}
	}
	isExposed := card.Private && plan.Exists && othersMayRead(plan.seen.info)
	isCurrent := plan.seen.digest == sha256.Sum256(card.Data)
	if isCurrent && !isExposed {
		return nil
	}
	for _, caveat := range plan.Caveats {
		f.Caveats = append(f.Caveats, card.Name+": "+caveat)
	}
	pending := pendingCard{Card: card, plan: plan}
	if plan.Exists {
		if !isCurrent {
			f.Replaced = append(f.Replaced, card.Name)
		}
		if pending.old, err = os.ReadFile(path); err != nil {
			return explain(path, err)
		}
	}
	f.pending = append(f.pending, pending)
	return nil
}

// Write writes every card. If one fails, as [Plan.Write] can, it puts back what the earlier ones replaced.
func (f *Folder) Write(ctx context.Context) error {
	ctx, stop := signal.NotifyContext(ctx, endingSignals()...)
	defer stop()
	created := missingFolders(f.Path)
	err := f.writeCards(ctx)
	if err != nil {
		for _, folder := range created {
			_ = os.Remove(folder) // one that is no longer empty stays
		}
	}
	return err
}

func (f *Folder) writeCards(ctx context.Context) error {
	if err := os.MkdirAll(f.Path, 0o777); err != nil {
		return explain(f.Path, err)
	}
	var written []pendingCard
	for _, card := range f.pending {
		path := filepath.Join(f.Path, card.Name)
		if err := card.write(ctx, path); err != nil {
			return explain(path, undo(context.WithoutCancel(ctx), written, err))
		}
		written = append(written, card)
	}
	return nil
}

func (c *pendingCard) write(ctx context.Context, path string) error {
	if c.plan == nil {
		seen, err := look(path)
		if err != nil {
			return err
		}
		if seen.exists() {
			return ErrChanged
		}
		c.plan = &Plan{Path: path, seen: seen}
	}
	c.plan.private = c.Private
	return c.plan.write(ctx, c.Data)
}

// undo takes back the written cards. It returns the cause, with the names of any files that could not be put back.
func undo(ctx context.Context, written []pendingCard, cause error) error {
	var left []string
	for _, card := range slices.Backward(written) {
		if card.undo(ctx) != nil {
			left = append(left, card.Name)
		}
	}
	if len(left) == 0 {
		return cause
	}
	return partialWrite{cause, phrase.Enumerate(left) + " could not be put back, so the files do not belong together"}
}

// undo removes a file that was new, and otherwise gives it its old content again.
func (c *pendingCard) undo(ctx context.Context) error {
	if !c.plan.Exists {
		return os.Remove(c.plan.seen.path)
	}
	return c.plan.After(c.Data).write(ctx, c.old)
}

// missingFolders returns a path and its parents as far as they do not exist, the deepest first.
func missingFolders(path string) (missing []string) {
	for path = filepath.Clean(path); path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, path)
	}
	return missing
}
